#include "report/json.hpp"

#include <nlohmann/json.hpp>

#include "report/summary.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kFormat = 1;

Json value_json(const ConcreteValue& value) {
  Json lanes = Json::array();
  for (const ConcreteLane& lane : value.lanes) lanes.push_back(lane_text(lane));
  return value.type.is_vector() ? lanes : lanes[0];
}

Json counterexample_json(const Counterexample& example) {
  Json json = {{"types", Json::object()}, {"inputs", Json::object()}};
  for (const NamedValue& input : example.inputs) {
    json["types"][input.name] = type_name(input.value.type);
    json["inputs"][input.name] = value_json(input.value);
  }
  json["result_type"] = type_name(example.pattern.type);
  json["lhs"] = value_json(example.pattern);
  json["rhs"] = value_json(example.replacement);
  return json;
}

Json result_json(const RuleResult& result) {
  Json json;
  json["name"] = result.name;
  json["file"] = result.file;
  json["line"] = result.line;
  json["verdict"] = verdict_name(result.verdict);
  json["instances"] = result.instances;
  json["seconds"] = result.seconds;
  if (!result.reason.empty()) json["reason"] = result.reason;
  if (result.counterexample) json["counterexample"] = counterexample_json(*result.counterexample);
  return json;
}

}  // namespace

std::string json_report(std::span<const RuleResult> results) {
  Json json = {{"format", kFormat}, {"rules", Json::array()}, {"summary", Json::object()}};
  for (const RuleResult& result : results) json["rules"].push_back(result_json(result));
  for (const Verdict verdict : kVerdicts) {
    json["summary"][std::string(verdict_name(verdict))] = count_verdict(results, verdict);
  }
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace surefold
