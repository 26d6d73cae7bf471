#include "lint/single_rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "lint/guard_terms.hpp"
#include "lint/parts.hpp"
#include "ruleset/instances.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

std::optional<unsigned> total_cost(const Target& target, const Body& body,
                                   std::span<const ExprId> parts, const Instance& instance) {
  unsigned total = 0;
  for (const ExprId id : parts) {
    const Expr& expr = body.exprs[id];
    const std::optional<unsigned> cost =
        target.cost(expr.index, instance[expr.type], operand_types(body, expr, instance));
    if (!cost) return std::nullopt;
    total += *cost;
  }
  return total;
}

// By its definition, without its edges.
bool reads_sign(const RuleSet& rules, const Body& body, ExprId id) {
  const Expr& expr = body.exprs[id];
  if (expr.kind == ExprKind::Primitive) {
    using enum Primitive;
    for (const Primitive signed_one : {Slt, SDiv, SRem, SMulHigh, AShr, SIntToF}) {
      if (static_cast<Primitive>(expr.index) == signed_one) return true;
    }
  }
  const Operation* callee = expr.kind == ExprKind::Call ? &rules.operations[expr.index] : nullptr;
  return (callee != nullptr && reads_sign(rules, callee->body, callee->result)) ||
         std::ranges::any_of(expr.operands,
                             [&](ExprId operand) { return reads_sign(rules, body, operand); });
}

std::optional<Finding> sign_change(const RuleSet& rules, const Rule& rule, const Expr& user,
                                   const Expr& literal) {
  const Wide written = literal.literal.magnitude;
  const std::vector<Type>& listed = rule.body.element_slots[literal.type.element].listed;
  const auto turns_negative = [&](Type type) {
    return type.width > 1 && written <= ones(type.width) && sign_of(written, type.width);
  };
  const Operation& operation = rules.operations[user.index];
  if (std::ranges::none_of(listed, turns_negative) ||
      !reads_sign(rules, operation.body, operation.result))
    return std::nullopt;
  std::optional<Instance> negative;
  bool is_ever_positive = false;
  for_each_instance(rules, rule.body, [&](const Instance& instance) {
    const Type type = instance[literal.type];
    if (!negative && turns_negative(type)) negative = instance;
    is_ever_positive |= written <= ones(type.width - 1);
    return !negative || !is_ever_positive;
  });
  if (!negative || !is_ever_positive) return std::nullopt;
  const Type type = (*negative)[literal.type];
  return Finding{Finding::Kind::Literal,
                 {&rule},
                 literal.span,
                 fmt::format("in `{}`, `{}` reads {} as -{} at `{}`", rule.name, operation.name,
                             written, -written & ones(type.width), type_name(type)),
                 describe_instance(rule.body, *negative)};
}

}  // namespace

std::vector<Finding> find_costlier(const RuleSet& rules, const Target& target) {
  std::vector<Finding> findings;
  for (const Rule& rule : rules.rules) {
    if (!can_fire(rule) || rule.phases == std::vector{kLowerPhase}) continue;
    const Instructions parts = instructions_of(rule);
    for_each_instance(rules, rule.body, [&](const Instance& instance) {
      const std::optional<unsigned> saved = total_cost(target, rule.body, parts.removed, instance);
      const std::optional<unsigned> spent = total_cost(target, rule.body, parts.created, instance);
      if (!saved || !spent || *spent <= *saved || !holds_on(target, rules, rule.guard, instance))
        return true;
      findings.push_back({Finding::Kind::Costlier,
                          {&rule},
                          rule.span,
                          fmt::format("`{}` raises the cost from {} to {} on `{}`", rule.name,
                                      *saved, *spent, target.profile().name),
                          describe_instance(rule.body, instance)});
      return false;
    });
  }
  return findings;
}

std::vector<Finding> find_sign_changes(const RuleSet& rules) {
  std::vector<Finding> findings;
  for (const Rule& rule : rules.rules) {
    for (const Expr& user : rule.body.exprs) {
      for (const ExprId id : user.operands) {
        const Expr& operand = rule.body.exprs[id];
        if (user.kind != ExprKind::Call || operand.kind != ExprKind::Literal ||
            operand.literal.negative || operand.literal.is_float)
          continue;
        if (auto finding = sign_change(rules, rule, user, operand))
          findings.push_back(std::move(*finding));
      }
    }
  }
  return findings;
}

}  // namespace surefold
