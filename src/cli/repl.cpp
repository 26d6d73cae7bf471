#include <unistd.h>

#include "cli/commands.hpp"
#include "command/rule_options.hpp"
#include "repl/dialogue.hpp"
#include "report/summary.hpp"

namespace surefold {
namespace {

class ReplCommand : public Command {
 public:
  ReplCommand() {
    name = "repl";
    summary = "Try rules, see why they are wrong and mend them, interactively";
    example = "surefold repl my.rules";
    options.push_back({"PATH", &paths_, "Files whose definitions and rules to load"});
    reading_.add_to(options);
    proving_.add_to(options);
  }

  int run() override {
    Session session({reading_.parsed(), paths_}, proving_.parsed().solver, format == "json");
    if (isatty(STDIN_FILENO) == 0) return run_script(session) ? kAllWell : kBadInput;
    converse(session);
    return kAllWell;
  }

 private:
  std::vector<std::string> paths_;
  ReadingOptions reading_;
  ProvingOptions proving_;
};

}  // namespace

std::unique_ptr<Command> make_repl_command() { return std::make_unique<ReplCommand>(); }

}  // namespace surefold
