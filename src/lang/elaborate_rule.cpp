#include "lang/elaborate_rule.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "lang/finish.hpp"
#include "lang/reuse.hpp"
#include "ruleset/instances.hpp"

namespace surefold {
namespace {

constexpr double kMostAssignments = 1 << 20;

void find_constant_names(const syntax::Expr& written, std::vector<std::string_view>& names) {
  if (written.is_constant) names.emplace_back(written.text);
  for (const syntax::Expr& operand : written.operands) find_constant_names(operand, names);
}

void build_sides(const syntax::Rule& written, BodyBuilder& builder, Frame& frame, Rule& rule) {
  builder.typing.declare(written.type_variables, frame.types);
  find_constant_names(written.pattern, builder.constant_names);
  frame.takes_new_inputs = true;
  rule.pattern = builder.build(written.pattern, frame);
  frame.takes_new_inputs = false;
  builder.pattern_size = builder.body.exprs.size();
  builder.declared_types = frame.types;
  const TypeRef type = builder.type_of(rule.pattern);
  builder.declared_types.emplace_back("", WrittenType{type});

  builder.place = Place::Replacement;
  rule.replacement = builder.build(written.replacement, frame);
  builder.typing.same(builder.type_of(rule.replacement), type, written.replacement.span);

  builder.place = Place::Condition;
  if (written.condition) rule.condition = builder.build_boolean(*written.condition, frame);
  for (const Expr& expr : builder.body.exprs) {
    if (expr.kind != ExprKind::Demanded) continue;
    builder.typing.same(builder.type_of(expr.operands[0]), type, expr.span);
  }
}

void assign_guard_slots(Guard& guard, Typing& typing, Body& body) {
  for (TypeRef& type : guard.types) type = typing.slots_of(type, body);
  for (Guard& operand : guard.operands) assign_guard_slots(operand, typing, body);
}

void check_what_is_matched(const Rule& rule) {
  const Body& body = rule.body;
  const std::vector<bool> is_matched = reachable(body, {&rule.pattern, 1});
  for (std::size_t id = 0; id < body.exprs.size(); ++id) {
    const Expr& expr = body.exprs[id];
    if (expr.kind == ExprKind::Input && !is_matched[id]) {
      throw InputError(expr.span,
                       fmt::format("`{}` is no operand of anything that the pattern matches",
                                   body.inputs[expr.index].name));
    }
    if (expr.kind == ExprKind::Demanded && !body.exprs[expr.operands[0]].is_constant) {
      throw InputError(expr.span, "the mask of `demanded` must be a constant");
    }
    if (expr.kind >= ExprKind::OneUse && expr.kind != ExprKind::Demanded &&
        !is_matched[expr.operands[0]]) {
      throw InputError(expr.span, "this predicate speaks of a part of the pattern",
                       "name the part there, as in `(a + b as t)`");
    }
  }
}

void check_assignment_count(const Rule& rule) {
  double count = 1;
  for (const ElementSlot& slot : rule.body.element_slots)
    count *= static_cast<double>(slot.listed.size());
  for (const LaneSlot& slot : rule.body.lane_slots)
    count *= static_cast<double>(slot.listed.size());
  if (count > kMostAssignments) {
    throw InputError(
        rule.span, fmt::format("this rule has more than {} assignments of types", kMostAssignments),
        "pin some of its types with `@type`");
  }
}

}  // namespace

bool has_instances(const RuleSet& rules, const Rule& rule) {
  const Body& body = rule.body;
  std::vector<TypeRef> matched;
  const std::vector<bool> is_matched = reachable(body, {&rule.pattern, 1});
  std::vector<bool> elements(body.element_slots.size());
  std::vector<bool> lanes(body.lane_slots.size());
  for (std::size_t id = 0; id < body.exprs.size(); ++id) {
    const TypeRef type = body.exprs[id].type;
    if (!is_matched[id] || (elements[type.element] && lanes[type.lanes])) continue;
    matched.push_back(type);
    elements[type.element] = lanes[type.lanes] = true;
  }
  bool may_be_open = false;
  for (std::size_t i = 0; i < elements.size(); ++i) {
    may_be_open |= !elements[i] && body.element_slots[i].listed.size() > 1;
  }
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    may_be_open |= !lanes[i] && body.lane_slots[i].listed.size() > 1;
  }

  std::map<std::vector<Type>, Instance> seen;
  for_each_instance(rules, body, [&](const Instance& instance) {
    std::vector<Type> key(matched.size());
    std::ranges::transform(matched, key.begin(), [&](TypeRef type) { return instance[type]; });
    const auto [earlier, is_new] = seen.emplace(std::move(key), instance);
    if (is_new) return may_be_open;
    for (const Expr& expr : body.exprs) {
      if (instance[expr.type] != earlier->second[expr.type]) reject_open_type(expr);
    }
    reject_open_type({.kind = ExprKind::Literal, .span = rule.span});
  });
  return !seen.empty();
}

Rule elaborate_rule(const syntax::Rule& written, std::span<const syntax::Expr* const> guards,
                    const GuardNames& names, const Unit& unit, Definitions& definitions) {
  Rule rule{.name = written.name.text,
            .span = written.name.span,
            .is_approximate = written.is_approximate};
  definitions.depth = 0;
  BodyBuilder builder(definitions, unit.origin);
  Frame frame{&unit};
  build_sides(written, builder, frame, rule);
  rule.guard = elaborate_guard(guards, names, builder, frame);

  Typing& typing = builder.typing;
  typing.settle_lanes(builder.body.exprs, {});
  share_open_types(builder, rule.pattern);
  builder.settle_literals();
  const RuleSet& rules = definitions.rules();
  rule.is_lanewise =
      typing.is_all_scalar(builder.body.exprs) &&
      std::ranges::all_of(builder.body.exprs, [&](const Expr& expr) {
        return expr.kind != ExprKind::LaneCount &&
               (expr.kind != ExprKind::Call || rules.operations[expr.index].is_lanewise);
      });

  rule.body = std::move(builder.body);
  assign_slots(rule.body, typing, {});
  assign_guard_slots(rule.guard, typing, rule.body);
  reuse_pattern(rule, builder.pattern_size);
  drop_unused(rule.body, std::array{&rule.pattern, &rule.replacement, &rule.condition});
  definitions.measure(rule.body, rule.span);
  check_what_is_matched(rule);
  check_assignment_count(rule);

  return rule;
}

}  // namespace surefold
