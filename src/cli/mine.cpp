#include <algorithm>
#include <map>

#include "cli/commands.hpp"
#include "command/option_values.hpp"
#include "driver/mined_programs.hpp"
#include "driver/mining.hpp"
#include "report/json_files.hpp"
#include "report/summary.hpp"
#include "support/text.hpp"

namespace surefold {
namespace {

// The most useful first, each with a name of its own.
std::vector<MinedRule> ranked(const std::vector<MinedRule>& found) {
  std::vector<MinedRule> rules;
  for (const MinedRule& rule : found) {
    const auto same = std::ranges::find(rules, rule.discovery.rule,
                                        [](const MinedRule& each) { return each.discovery.rule; });
    if (same == rules.end()) {
      rules.push_back(rule);
    } else {
      same->saved += rule.saved;
    }
  }
  std::ranges::stable_sort(rules, std::greater(), &MinedRule::saved);
  std::map<std::string, unsigned> uses;
  for (MinedRule& rule : rules) {
    std::string& name = rule.discovery.name;
    if (const unsigned count = ++uses[name]; count > 1) name += fmt::format("_{}", count);
  }
  return rules;
}

class MineCommand : public Command {
 public:
  MineCommand() {
    name = "mine";
    summary = "Find new, general, proved rules in real programs";
    example = "surefold mine *.ll --cache mine.db -o new.rules";
    options = {
        {"FILE", &programs_, "Programs: .sir, .ll or .spv", "", true},
        {"-o,--output", &output_, "Write the rules there", "FILE"},
        {"--rules", &mining_.rule_paths,
         "The rules that are known already (default: the shipped database)", "PATH"},
        {"--dialect", &dialect_, "The dialect of .sir files that name none", "DIALECT"},
        {"--expressions", &mining_.expressions,
         fmt::format("How many of the most frequent to search (default: {})", mining_.expressions),
         "N"},
        {"--cache", &mining_.cache_path, "Keep each search's result there, to resume or to share",
         "FILE"},
        {"--shard", &shard_, "Search only every Nth expression, from the Ith", "I/N"},
        {"-j,--jobs", &mining_.jobs, "Threads to search on (default: one for each core)", "N"},
    };
  }

  int run() override {
    mining_.shard = parse_shard(shard_);
    std::map<std::string, std::vector<std::string>> by_dialect;
    for (const std::string& program : programs_)
      by_dialect[dialect_of_program(program, dialect_)].push_back(program);
    std::vector<MinedRule> found;
    std::size_t instructions = 0;
    for (const auto& [dialect, programs] : by_dialect) {
      const Mined mined = mine(dialect, programs, mining_);
      found.insert(found.end(), mined.rules.begin(), mined.rules.end());
      instructions += mined.instructions;
    }

    const bool is_nir = by_dialect.size() == 1 && by_dialect.contains("nir");
    std::string text = is_nir ? "dialect nir;\n" : "";
    Json json = {{"instructions", instructions}, {"rules", Json::array()}};
    for (const auto& [discovery, saved] : ranked(found)) {
      const std::string rule = fmt::format("rule {}{}", discovery.name, discovery.rule);
      text += fmt::format("{}// Saves {}.\n{}\n", text.empty() ? "" : "\n",
                          counted(saved, "instruction"), rule);
      json["rules"].push_back({{"name", discovery.name}, {"rule", rule}, {"saved", saved}});
    }
    if (found.empty())
      fmt::print(stderr, "note: no new rule in {}\n", counted(instructions, "instruction"));
    if (!output_.empty()) write_file(output_, text);
    if (format == "json" || output_.empty())
      print_result(format == "json" ? json_text(json) : text);
    return kAllWell;
  }

 private:
  std::vector<std::string> programs_;
  std::string output_;
  std::string dialect_;
  std::string shard_ = "1/1";
  MiningOptions mining_;
};

}  // namespace

std::unique_ptr<Command> make_mine_command() { return std::make_unique<MineCommand>(); }

}  // namespace surefold
