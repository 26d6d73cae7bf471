#include "lint/parts.hpp"

#include <fmt/format.h>

#include "ruleset/instances.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

std::vector<bool> beneath(const Body& body, ExprId root) {
  std::vector<bool> is_beneath(body.exprs.size());
  is_beneath[root] = true;
  for (ExprId id = root + 1; id-- > 0;) {
    for (const ExprId operand : body.exprs[id].operands)
      is_beneath[operand] = is_beneath[operand] || is_beneath[id];
  }
  return is_beneath;
}

}  // namespace

bool can_fire(const Rule& rule) {
  return rule.unsupported.empty() && is_instruction(rule.body.exprs[rule.pattern]) &&
         rule.replacement != rule.pattern;
}

Instructions instructions_of(const Rule& rule) {
  const std::vector<bool> before = beneath(rule.body, rule.pattern);
  const std::vector<bool> after = beneath(rule.body, rule.replacement);
  Instructions all;
  for (ExprId id = 0; id < before.size(); ++id) {
    if (before[id] == after[id] || !is_instruction(rule.body.exprs[id])) continue;
    (before[id] ? all.removed : all.created).push_back(id);
  }
  return all;
}

std::vector<Type> operand_types(const Body& body, const Expr& expr, const Instance& instance) {
  std::vector<Type> types;
  types.reserve(expr.operands.size());
  for (const ExprId operand : expr.operands) types.push_back(instance[body.exprs[operand].type]);
  return types;
}

std::string describe_instance(const Body& body, const Instance& instance) {
  std::vector<std::string> parts;
  parts.reserve(body.inputs.size());
  for (const Input& input : body.inputs)
    parts.push_back(fmt::format("{}: {}", input.name, type_name(instance[input.type])));
  return fmt::to_string(fmt::join(parts, ", "));
}

}  // namespace surefold
