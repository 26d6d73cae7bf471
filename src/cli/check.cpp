#include <unistd.h>

#include <cstdlib>

#include "cli/commands.hpp"
#include "command/rule_options.hpp"
#include "report/json.hpp"
#include "report/summary.hpp"
#include "report/text.hpp"

namespace surefold {
namespace {

class CheckCommand : public Command {
 public:
  CheckCommand() {
    name = "check";
    summary = "Prove rules, or show an input on which they are wrong";
    example = "surefold check my.rules --dialect llvm --widths 1..64";
    options = {
        {"PATH", &paths_, "Rule files or folders (the shipped database)"},
        {"--emit-smt", &smt_folder_, "Write each obligation there as SMT-LIB", "DIR"},
    };
    reading_.add_to(options);
    proving_.add_to(options);
  }

  int run() override {
    CheckOptions check = proving_.parsed();
    check.smt_folder = smt_folder_;
    std::vector<RuleResult> results;
    for (const RuleSet& rules : load_rules(paths_, reading_.parsed())) {
      const CheckedRules checked(rules, check);
      results.insert(results.end(), checked.results().begin(), checked.results().end());
    }
    const bool colour = isatty(STDOUT_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr;
    print_result(format == "json" ? json_report(results) : text_report(results, colour));
    return exit_status(results);
  }

 private:
  std::vector<std::string> paths_;
  std::string smt_folder_;
  ReadingOptions reading_;
  ProvingOptions proving_;
};

}  // namespace

std::unique_ptr<Command> make_check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace surefold
