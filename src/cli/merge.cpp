#include <fmt/core.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "driver/verdict_output.hpp"
#include "support/diagnostics.hpp"

namespace surefold {
namespace {

// A job that died leaves no report, and its rules must not pass unseen.
void require_every_shard(const std::vector<ShardReport>& reports) {
  const unsigned count = reports[0].shard.count;
  for (unsigned i = 0; i < std::max<std::size_t>(count, reports.size()); ++i) {
    if (i < reports.size() && reports[i].shard.count != count) {
      throw InputError("the reports come from runs with different numbers of shards");
    }
    if (i >= reports.size() || reports[i].shard.number > i + 1) {
      throw InputError(fmt::format("the report of shard {}/{} is missing", i + 1, count));
    }
    if (reports[i].shard.number <= i) {
      throw InputError(fmt::format("shard {}/{} is given twice", reports[i].shard.number, count));
    }
  }
}

// Deals the rules back into source order.
std::vector<RuleResult> interleave(std::vector<ShardReport>& reports) {
  std::size_t total = 0;
  for (const ShardReport& report : reports) total += report.results.size();
  std::vector<RuleResult> results;
  for (std::size_t i = 0; i < total; ++i) {
    std::vector<RuleResult>& part = reports[i % reports.size()].results;
    if (i / reports.size() >= part.size())
      throw InputError("the shards did not read the same rules");
    results.push_back(std::move(part[i / reports.size()]));
  }
  return results;
}

class MergeCommand : public Command {
 public:
  MergeCommand() {
    name = "merge";
    summary = "Join the JSON reports of `check --shard` into one report";
    example = "surefold merge shard-*.json --baseline known.json --format junit";
    options.push_back({"REPORT", &paths_, "One report for each shard", "", true});
  }

  int run() override {
    output_.prepare();
    std::vector<ShardReport> reports(paths_.size());
    std::ranges::transform(paths_, reports.begin(), read_json_report);
    std::ranges::sort(reports, {}, [](const ShardReport& report) { return report.shard.number; });
    require_every_shard(reports);
    return output_.finish(interleave(reports));
  }

 private:
  std::vector<std::string> paths_;
  VerdictOutput output_{*this};
};

}  // namespace

std::unique_ptr<Command> make_merge_command() { return std::make_unique<MergeCommand>(); }

}  // namespace surefold
