#include <fmt/core.h>

#include "cli/commands.hpp"
#include "code/ir_code.hpp"
#include "command/rule_options.hpp"
#include "driver/lowerings.hpp"
#include "driver/search.hpp"
#include "ir/reader.hpp"
#include "lang/printer.hpp"
#include "report/summary.hpp"
#include "support/files.hpp"
#include "synth/generalize.hpp"

namespace surefold {
namespace {

class SuperoptCommand : public Command {
 public:
  SuperoptCommand() {
    name = "superopt";
    summary = "Find the cheapest code that does the same, and prove it";
    example = "surefold superopt -e 'a@i32 == 0 ? 0 : a ^ 1 << ctz(a)' --ops iadd,iand";
    options = {
        {"FILE", &path_, "A .sir file with a straight-line function"},
        {"FUNC", &function_, "Its name, if the file has several"},
        {"-e,--expression", &expression_, "The expression to improve", "EXPR"},
        {"--if", &condition_, "Only inputs that meet this condition count", "COND"},
        {"--rules", &files_, "Files that define more operations", "PATH"},
        {"--generalize", &generalizes_, "Also give the result as a general rule"},
        {"--lower", &lowers_, "Look for lowerings of the operations that the target lacks"},
    };
    setting_.add_to(options);
    reading_.add_to(options);
  }

  int run() override {
    if (int{lowers_} + int{!path_.empty()} + int{!expression_.empty()} != 1) {
      throw InputError("give one of `-e EXPR`, a .sir file and `--lower`");
    }
    if (!condition_.empty() && (expression_.empty() || generalizes_)) {
      throw InputError("`--if` goes only with `-e`, and not with `--generalize`");
    }
    if (lowers_) return report_lowerings(setting_, reading_.parsed(), files_, format == "json");
    Workbench bench = setting_.widened({reading_.parsed(), files_});
    if (path_.empty()) {
      const RuleSet rules = bench.read_expression(expression_, condition_);
      return improve(bench, rules, problem_of(rules));
    }
    const Source source = read_source(path_);
    if (std::string named = ir::named_dialect(*source); !named.empty())
      bench.options.dialect = named;
    const RuleSet rules = bench.read("");
    const ir::Module module = ir::read_module(source, rules);
    if (function_.empty() && module.functions.size() != 1)
      throw InputError("name one of the file's functions");
    const ir::Function& function =
        function_.empty() ? module.functions[0] : module.function(function_);
    function_ = text_of(function.name).substr(1);
    return improve(bench, rules, {code_of_function(function)});
  }

 private:
  int improve(const Workbench& bench, const RuleSet& rules, const Problem& problem) const {
    SearchReport report = search(rules, problem, setting_.options(rules));
    if (!path_.empty()) {
      report.function = (rules.dialect == "core" ? "" : "dialect " + rules.dialect + ";\n") +
                        function_text(rules, report.result.code, function_);
    }
    if (generalizes_ && report.result.code != problem.code) {
      const auto rule =
          generalize(bench, rules, problem.code, report.result.code, {.timeout_seconds = 1});
      if (rule) report.rule = to_text(*rule);
    }
    print_result(format == "json" ? report.json() : report.text());
    return report.result.cost ? kAllWell : kUndecided;
  }

  std::string path_;
  std::string function_;
  std::string expression_;
  std::string condition_;
  std::vector<std::string> files_;
  bool generalizes_ = false;
  bool lowers_ = false;
  SearchSetting setting_;
  ReadingOptions reading_;
};

}  // namespace

std::unique_ptr<Command> make_superopt_command() { return std::make_unique<SuperoptCommand>(); }

}  // namespace surefold
