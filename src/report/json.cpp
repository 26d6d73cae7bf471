#include "report/json.hpp"

#include "report/json_files.hpp"
#include "report/summary.hpp"
#include "ruleset/numbers.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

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
  json["fingerprint"] = result.fingerprint;
  if (result.holds_at_all_widths) json["all_widths"] = true;
  if (result.is_in_baseline) json["baseline"] = true;
  if (result.counterexample) json["cause"] = cause_name(result.cause);
  if (!result.reason.empty()) json["reason"] = result.reason;
  if (result.counterexample) json["counterexample"] = counterexample_json(*result.counterexample);
  return json;
}

Json trace_json(const TraceNode& node) {
  Json json = {{"label", node.label},
               {"type", type_name(node.value.type)},
               {"value", value_json(node.value)}};
  if (!node.note.empty()) json["note"] = node.note;
  for (const TraceNode& operand : node.operands) json["operands"].push_back(trace_json(operand));
  return json;
}

void add_explanation(const Explanation& explanation, Json& json) {
  constexpr std::array kKinds = {"condition", "widths", "flags", "replacement", "weaker_condition"};
  if (const std::optional<Trace>& trace = explanation.trace) {
    json["trace"] = {{"lhs", trace_json(trace->pattern)}, {"rhs", trace_json(trace->replacement)}};
    json["holds_at"] = explanation.holds_at;
    json["fails_at"] = explanation.fails_at;
    json["share"] = {{"failed", explanation.share.failed},
                     {"tried", explanation.share.tried},
                     {"exact", explanation.share.is_exact}};
  }
  json["repairs"] = Json::array();
  for (const Repair& repair : explanation.repairs) {
    json["repairs"].push_back({{"rule", repair.rule},
                               {"weakest", repair.is_weakest},
                               {"kind", kKinds.at(static_cast<std::size_t>(repair.kind))},
                               {"change", repair.change}});
  }
}

Json report_json(std::span<const RuleResult> results) {
  Json json = {{"format", kJsonFormat}, {"rules", Json::array()}, {"summary", Json::object()}};
  for (const RuleResult& result : results) json["rules"].push_back(result_json(result));
  for (const Verdict verdict : kVerdicts) {
    json["summary"][std::string(verdict_name(verdict))] = count_verdict(results, verdict);
  }
  return json;
}

ConcreteValue read_value(const Json& json, const Json& type_text) {
  const std::optional<Type> type = parse_type(type_text.get<std::string>());
  if (!type) throw std::invalid_argument(type_text.dump() + " is not a type");
  ConcreteValue value{*type, {}};
  for (const Json& text : json.is_array() ? json : Json::array({json})) {
    using State = ConcreteLane::State;
    ConcreteLane& lane = value.lanes.emplace_back();
    for (const State state : {State::Poison, State::Arbitrary, State::Undefined}) {
      if (text == lane_text({state})) lane.state = state;
    }
    if (lane.state != State::Defined) continue;
    Literal literal;
    if (read_integer(text.get<std::string>(), literal) != std::errc{})
      throw std::invalid_argument(text.dump() + " is not a value");
    lane.bits = literal.magnitude;
  }
  if (value.lanes.size() != value.type.lanes) throw std::invalid_argument("a value lacks lanes");
  return value;
}

Counterexample read_counterexample(const Json& json) {
  Counterexample example{{},
                         read_value(json.at("lhs"), json.at("result_type")),
                         read_value(json.at("rhs"), json.at("result_type"))};
  for (const auto& [name, value] : json.at("inputs").items()) {
    example.inputs.push_back({name, read_value(value, json.at("types").at(name))});
  }
  return example;
}

RuleResult read_result(const Json& json) {
  RuleResult result;
  json.at("name").get_to(result.name);
  json.at("file").get_to(result.file);
  json.at("line").get_to(result.line);
  json.at("instances").get_to(result.instances);
  json.at("seconds").get_to(result.seconds);
  json.at("fingerprint").get_to(result.fingerprint);
  result.verdict = named(json.at("verdict"), kVerdicts, verdict_name);
  result.reason = json.value("reason", "");
  result.holds_at_all_widths = json.value("all_widths", false);
  result.is_in_baseline = json.value("baseline", false);
  if (json.contains("counterexample")) {
    result.counterexample = read_counterexample(json.at("counterexample"));
    result.cause = named(json.at("cause"), kCauses, cause_name);
  }
  return result;
}

}  // namespace

ShardReport read_json_report(const std::string& path) {
  ShardReport report;
  read_json_file(path, "a JSON report of `check`", [&](const Json& json) {
    for (const Json& rule : json.at("rules")) report.results.push_back(read_result(rule));
    if (json.contains("shard")) report.shard = {json["shard"].at(0), json["shard"].at(1)};
    if (report.shard.number < 1 || report.shard.number > report.shard.count)
      throw std::invalid_argument("its \"shard\" names no shard");
  });
  return report;
}

std::string json_report(std::span<const RuleResult> results, Shard shard) {
  Json json = report_json(results);
  if (shard.count > 1) json["shard"] = {shard.number, shard.count};
  return json_text(json);
}

std::string json_report(std::span<const Explanation> explanations) {
  std::vector<RuleResult> results(explanations.size());
  std::ranges::transform(explanations, results.begin(), &Explanation::result);
  Json json = report_json(results);
  for (std::size_t i = 0; i < results.size(); ++i)
    add_explanation(explanations[i], json["rules"][i]);
  return json_text(json);
}

}  // namespace surefold
