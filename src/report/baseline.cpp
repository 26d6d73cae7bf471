#include "report/baseline.hpp"

#include <algorithm>
#include <map>

#include "report/json_files.hpp"
#include "report/summary.hpp"

namespace surefold {

std::string baseline_text(std::span<const RuleResult> results) {
  Json known = Json::array();
  for (const RuleResult& result : results) {
    if (exit_status(result.verdict) == kAllWell) continue;
    known.push_back({{"fingerprint", result.fingerprint},
                     {"verdict", verdict_name(result.verdict)},
                     {"name", result.name}});
  }
  return json_text({{"format", kJsonFormat}, {"known", known}});
}

void apply_baseline(const std::string& path, std::span<RuleResult> results) {
  std::multimap<std::string, Verdict> known;
  read_json_file(path, "a baseline", [&](const Json& json) {
    for (const Json& entry : json.at("known")) {
      known.emplace(entry.at("fingerprint"), named(entry.at("verdict"), kVerdicts, verdict_name));
    }
  });
  for (RuleResult& result : results) {
    const ExitStatus status = exit_status(result.verdict);
    const auto [first, last] = known.equal_range(result.fingerprint);
    const auto excuse = std::find_if(first, last, [&](const auto& entry) {
      return status == kUndecided || entry.second == result.verdict;
    });
    result.is_in_baseline = status != kAllWell && excuse != last;
    if (result.is_in_baseline) known.erase(excuse);
  }
}

}  // namespace surefold
