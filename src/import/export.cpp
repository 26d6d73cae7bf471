#include "import/export.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "lang/printer.hpp"
#include "ruleset/instances.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

using Json = nlohmann::ordered_json;
using syntax::Form;

Json tree(const syntax::Expr& expr) {
  constexpr std::array kKeys = {"variable", "literal", "literal", "op", "vector", "as", "let"};
  Json node = {{kKeys.at(static_cast<std::size_t>(expr.form)), expr.text}};
  if (expr.form == Form::Vector) node["vector"] = expr.operands.size();
  if (expr.is_constant) node["constant"] = true;
  if (!expr.type.empty()) node["type"] = expr.type;
  if (!expr.flags.empty()) node["flags"] = expr.flags;
  if (!expr.flags_from.empty()) node["flags_from"] = expr.flags_from;
  for (const syntax::Expr& operand : expr.operands) node["operands"].push_back(tree(operand));
  return node;
}

Json instances(const RuleSet& rules, const Rule& rule) {
  Json all = Json::array();
  for_each_instance(rules, rule.body, [&](const Instance& instance) {
    Json types = Json::object();
    for (const Input& input : rule.body.inputs) types[input.name] = type_name(instance[input.type]);
    all.push_back(
        {{"types", types}, {"result", type_name(instance[rule.body.exprs[rule.pattern].type])}});
    return true;
  });
  return all;
}

Json describe(const RuleSet& rules, const Rule& rule) {
  const syntax::Rule& written = *rule.written;
  Json entry = {{"name", rule.name},
                {"file", rule.span.file->path()},
                {"line", rule.span.file->position(rule.span.offset).line},
                {"dialect", rules.dialect},
                {"text", to_text(written)}};
  for (const std::uint32_t phase : rule.phases) entry["phases"].push_back(rules.phases[phase]);
  if (!rule.unsupported.empty()) {
    entry["unsupported"] = rule.unsupported;
    return entry;
  }
  if (rule.is_approximate) entry["approximate"] = true;
  entry["pattern"] = tree(written.pattern);
  entry["replacement"] = tree(written.replacement);
  if (written.condition) entry["condition"] = tree(*written.condition);
  if (written.guard) entry["when"] = to_text(*written.guard);
  entry["instances"] = instances(rules, rule);
  return entry;
}

std::string dump(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

// One rule a line.
std::string export_json(std::span<const RuleSet> sets, const std::string& source) {
  std::string text = R"({"format":1,"rules":[)";
  for (const RuleSet& rules : sets) {
    for (const Rule& rule : rules.rules) {
      text += text.ends_with('[') ? "\n" : ",\n";
      text += dump(describe(rules, rule));
    }
  }
  return text + (source.empty() ? "]}\n" : "],\n\"source\":" + dump(source) + "}\n");
}

}  // namespace surefold
