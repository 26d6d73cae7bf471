#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "cli/commands.hpp"
#include "command/option_values.hpp"
#include "command/rule_options.hpp"
#include "driver/verdict_output.hpp"
#include "explain/explain.hpp"
#include "prove/cache.hpp"
#include "support/shell.hpp"

namespace surefold {
namespace {

class CheckCommand : public Command {
 public:
  CheckCommand() {
    name = "check";
    summary = "Prove rules, or show an input on which they are wrong";
    example = "surefold check my.rules --dialect llvm --widths 1..64";
    options.push_back({"PATH", &paths_, "Rule files or folders (default: the shipped database)"});
    reading_.add_to(options);
    proving_.add_to(options);
    options.push_back(
        {"--emit-smt", &smt_folder_, "Write each obligation there as SMT-LIB", "DIR"});
    options.push_back({"--cache", &cache_path_, "Keep decisions there between runs", "FILE"});
    options.push_back({"--shard", &shard_, "Check only every Nth rule, from the Ith", "I/N"});
  }

  int run() override {
    const Shard shard = parse_shard(shard_);
    output_.prepare(shard);
    CheckOptions check = proving_.parsed();
    LoadOptions loading = reading_.parsed();
    loading.keeps_syntax = format == "html";
    std::vector<RuleSet> rule_sets = load_rules(paths_, loading);
    // A failed export or a mistyped `--only` must not pass in CI.
    if (std::ranges::all_of(rule_sets, [](const RuleSet& each) { return each.rules.empty(); }))
      throw InputError("there is no rule to check: the files have none, or `--only` matches none");
    DecisionCache cache(cache_path_);
    check.solver.cache = &cache;
    check.smt_folder = smt_folder_;

    std::vector<RuleResult> results;
    Explanations explanations;
    std::size_t index = 0;
    for (RuleSet& rules : rule_sets) {
      std::vector<Rule> all = std::exchange(rules.rules, {});
      for (Rule& rule : all) {
        if (index++ % shard.count == shard.number - 1) rules.rules.push_back(std::move(rule));
      }
      const CheckedRules checked(rules, check);
      for (std::size_t i = 0; i < rules.rules.size(); ++i) {
        if (loading.keeps_syntax)
          explanations[results.size()] =
              trace_result(rules, rules.rules[i], checked.results()[i], check.solver);
        results.push_back(checked.results()[i]);
        if (results.back().counterexample)
          results.back().how_to_explain = explain_command(results.back());
      }
    }
    cache.save();
    return output_.finish(std::move(results), shard, explanations);
  }

 private:
  std::string explain_command(const RuleResult& result) const {
    return fmt::format("surefold explain {} {}{}", shell_word(result.file), shell_word(result.name),
                       reading_.as_arguments());
  }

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
