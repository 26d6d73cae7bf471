#include "explain/explain.hpp"

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "command/rule_options.hpp"
#include "driver/named_rule.hpp"
#include "explain/reproducer.hpp"
#include "report/explanation_text.hpp"
#include "report/json.hpp"
#include "report/summary.hpp"
#include "support/files.hpp"

namespace surefold {
namespace {

class ExplainCommand : public Command {
 public:
  ExplainCommand() {
    name = "explain";
    summary = "Trace a rule's simplest counterexample, and offer proved repairs";
    example = "surefold explain -e 'ufind_msb_rev(a) => clz(a)'";
    options = {
        {"ARGUMENT", &arguments_,
         "PATH RULE, or RULE of the shipped database; with -e, files that define operations"},
        {"-e,--expression", &text_, "The rule itself, as `lhs => rhs if condition`", "RULE"},
        {"-o,--reproducer", &reproducer_, "Write the case as a program: FILE.sir or FILE.ll",
         "FILE"},
    };
    reading_.add_to(options);
    proving_.add_to(options);
  }

  int run() override {
    const CheckOptions check = proving_.parsed();
    Workbench bench{reading_.parsed(), arguments_};
    std::vector<Explanation> explanations;
    for (const RuleSet& rules : read_rules(bench)) {
      const CheckedRules checked(rules, check);
      for (std::size_t i = 0; i < rules.rules.size(); ++i) {
        const Rule& rule = rules.rules[i];
        Explanation& explanation = explanations.emplace_back(
            trace_result(rules, rule, checked.results()[i], check.solver));
        if (rule.unsupported.empty()) look_further(explanation, bench, rules, rule, check.solver);
        if (explanation.result.counterexample)
          write_reproducer(rules, rule, *explanation.result.counterexample);
      }
    }
    if (!reproducer_.empty())
      fmt::print(stderr, "note: there is no counterexample to write to `{}`\n", reproducer_);
    std::vector<RuleResult> results;
    std::string text;
    for (const Explanation& explanation : explanations) {
      text += (text.empty() ? "" : "\n") + explanation_text(explanation, wants_colour());
      results.push_back(explanation.result);
    }
    print_result(format == "json" ? json_report(explanations) : text);
    return exit_status(results);
  }

 private:
  std::vector<RuleSet> read_rules(Workbench& bench) const {
    if (!text_.empty()) return {bench.read_rule(text_)};
    const std::string wanted = arguments_.empty() ? "" : arguments_.back();
    const bool is_no_name =
        has_extension(wanted, ".rules") || wanted.find("=>") != std::string::npos;
    if (arguments_.empty() || (arguments_.size() == 1 && is_no_name))
      throw InputError("no rule is named", "give PATH RULE, or -e 'lhs => rhs'");
    bench.files.pop_back();
    return load_named_rule(wanted, bench.files, bench.options);
  }

  // Of the first refuted rule.
  void write_reproducer(const RuleSet& rules, const Rule& rule, const Counterexample& found) {
    if (reproducer_.empty()) return;
    const ReproducerFormat form =
        has_extension(reproducer_, ".ll") ? ReproducerFormat::Llvm : ReproducerFormat::Sir;
    write_file(reproducer_, reproducer(rules, rule, instance_of(rules, rule, found), found, form));
    reproducer_.clear();
  }

  std::vector<std::string> arguments_;
  std::string text_;
  std::string reproducer_;
  ReadingOptions reading_;
  ProvingOptions proving_;
};

}  // namespace

std::unique_ptr<Command> make_explain_command() { return std::make_unique<ExplainCommand>(); }

}  // namespace surefold
