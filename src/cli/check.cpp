#include <fmt/core.h>

#include <sstream>
#include <utility>

#include "cli/commands.hpp"
#include "cli/verdict_output.hpp"
#include "command/rule_options.hpp"
#include "prove/cache.hpp"

namespace surefold {
namespace {

Shard parse_shard(const std::string& text) {
  long long number = 0;
  long long count = 0;
  char slash = 0;
  std::istringstream stream(text);
  if (!(stream >> number >> slash >> count) || !stream.eof() || slash != '/' || number < 1 ||
      number > count || count > UINT32_MAX) {
    throw InputError(fmt::format("`--shard {}` names no shard", text),
                     "write it as I/N, with I from 1 to N");
  }
  return {static_cast<unsigned>(number), static_cast<unsigned>(count)};
}

class CheckCommand : public Command {
 public:
  CheckCommand() {
    name = "check";
    summary = "Prove rules, or show an input on which they are wrong";
    example = "surefold check my.rules --dialect llvm --widths 1..64";
    options.push_back({"PATH", &paths_, "Rule files or folders (the shipped database)"});
    reading_.add_to(options);
    proving_.add_to(options);
    options.push_back(
        {"--emit-smt", &smt_folder_, "Write each obligation there as SMT-LIB", "DIR"});
    options.push_back({"--cache", &cache_path_, "Keep decisions there between runs", "FILE"});
    options.push_back({"--shard", &shard_, "Check only every Nth rule, from the Ith", "I/N"});
  }

  int run() override {
    const Shard shard = parse_shard(shard_);
    output_.validate(shard);
    CheckOptions check = proving_.parsed();
    std::vector<RuleSet> rule_sets = load_rules(paths_, reading_.parsed());
    DecisionCache cache(cache_path_);
    check.solver.cache = &cache;
    check.smt_folder = smt_folder_;

    std::vector<RuleResult> results;
    std::size_t index = 0;
    for (RuleSet& rules : rule_sets) {
      std::vector<Rule> all = std::exchange(rules.rules, {});
      for (Rule& rule : all) {
        if (index++ % shard.count == shard.number - 1) rules.rules.push_back(std::move(rule));
      }
      const CheckedRules checked(rules, check);
      results.insert(results.end(), checked.results().begin(), checked.results().end());
    }
    cache.save();
    return output_.finish(std::move(results), shard);
  }

 private:
  std::vector<std::string> paths_;
  std::string smt_folder_;
  std::string cache_path_;
  std::string shard_ = "1/1";
  ReadingOptions reading_;
  ProvingOptions proving_;
  VerdictOutput output_{*this};
};

}  // namespace

std::unique_ptr<Command> make_check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace surefold
