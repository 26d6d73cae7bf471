#include "ruleset/instances.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "ruleset/semantics.hpp"
#include "runtime/primitives.hpp"

namespace surefold {
namespace {

template <class Item>
bool contains(const std::vector<Item>& items, Item item) {
  return std::ranges::find(items, item) != items.end();
}

bool takes(const ElementSlot& slot, Type element) {
  return (slot.any_integer && element.kind == TypeKind::Int && element.width > 1) ||
         contains(slot.listed, element);
}

bool is_declared_bool(const Body& body, TypeRef type) {
  const ElementSlot& slot = body.element_slots[type.element];
  return !slot.any_integer && slot.listed.size() == 1 && slot.listed[0] == Type::boolean();
}

// An unbound slot holds the void type or no lanes.
bool bind(const Body& body, TypeRef slots, Type type, Instance& instance) {
  Type& element = instance.elements[slots.element];
  std::uint8_t& lanes = instance.lanes[slots.lanes];
  if (element == Type{} && takes(body.element_slots[slots.element], type.element())) {
    element = type.element();
  }
  const LaneSlot& lane_slot = body.lane_slots[slots.lanes];
  if (lanes == 0 && (lane_slot.any_count || contains(lane_slot.listed, type.lanes))) {
    lanes = type.lanes;
  }
  return type != Type{} && instance[slots] == type;
}

// Gives each slot that the signature left unbound its only value.
template <class Slot, class Item>
bool fill_unbound(const std::vector<Slot>& slots, std::vector<Item>& values) {
  for (std::size_t i = 0; i < slots.size(); ++i) {
    if (values[i] != Item{}) continue;
    if (slots[i].listed.empty()) return false;
    values[i] = slots[i].listed.front();
  }
  return true;
}

bool is_well_typed(const RuleSet& rules, const Body& body, const Expr& expr,
                   const Instance& instance) {
  const Type type = instance[expr.type];
  const auto operand_type = [&](std::size_t i) {
    return instance[body.exprs[expr.operands[i]].type];
  };
  switch (expr.kind) {
    case ExprKind::Literal:
    case ExprKind::Width:
    case ExprKind::LaneCount: return literal_bits(expr, instance).has_value();
    case ExprKind::Vector: return type.lanes == expr.operands.size();
    case ExprKind::Bitcast:
      return type.width * type.lanes == operand_type(0).width * operand_type(0).lanes;
    case ExprKind::Primitive: {
      const auto primitive = static_cast<Primitive>(expr.index);
      return (primitive != Primitive::Trunc || type.width <= operand_type(0).width) &&
             (!reads_float(primitive) || is_float_width(operand_type(0).width)) &&
             (!gives_float(primitive) || is_float_width(type.width));
    }
    case ExprKind::Uninterpreted: return is_float_width(type.width);
    case ExprKind::Call: {
      std::vector<Type> operands(expr.operands.size());
      for (std::size_t i = 0; i < operands.size(); ++i) operands[i] = operand_type(i);
      return admits(rules, expr.index, operands, type);
    }
    default: return true;
  }
}

bool meets_requirements(const RuleSet& rules, const Body& body, const Instance& instance) {
  if (body.requirements.empty()) return true;
  TermArena arena;
  Semantics semantics(rules, arena, Choices::Body);
  BodyEvaluator evaluator(semantics, body, instance, {});
  return std::ranges::all_of(body.requirements, [&](ExprId requirement) {
    return evaluator.value(requirement).lanes[0].bits == kTrue;
  });
}

bool is_instance(const RuleSet& rules, const Body& body, const Instance& instance) {
  return std::ranges::all_of(
             body.type_lists,
             [&](const TypeList& list) { return contains(list.allowed, instance[list.type]); }) &&
         std::ranges::all_of(
             body.exprs,
             [&](const Expr& expr) { return is_well_typed(rules, body, expr, instance); }) &&
         meets_requirements(rules, body, instance);
}

// Tries each listed value of the slots from `slot` on; returns false once the visitor has.
bool assign_from(std::size_t slot, const Body& body, Instance& instance,
                 const std::function<bool()>& visit) {
  const auto try_each = [&](const auto& listed, auto& chosen) {
    return std::ranges::all_of(listed, [&](auto value) {
      chosen = value;
      return assign_from(slot + 1, body, instance, visit);
    });
  };
  const std::size_t elements = body.element_slots.size();
  if (slot < elements) return try_each(body.element_slots[slot].listed, instance.elements[slot]);
  if (slot == elements + body.lane_slots.size()) return visit();
  return try_each(body.lane_slots[slot - elements].listed, instance.lanes[slot - elements]);
}

// Rounds to nearest even. A finite literal that becomes infinite does not fit.
std::optional<Wide> float_bits(const Literal& literal, unsigned width) {
  const std::uint64_t sign = literal.negative ? std::uint64_t{1} << 63 : 0;
  const std::uint64_t written = low_half(literal.magnitude) | sign;
  const std::uint64_t bits = evaluate(Primitive::FConvert, width, 64, written);
  const bool overflows =
      std::isfinite(std::bit_cast<double>(written)) &&
      std::isinf(std::bit_cast<double>(evaluate(Primitive::FConvert, 64, width, bits)));
  if (overflows && !literal.is_cut) return std::nullopt;
  return bits;
}

Instance unbound_instance(const Body& body) {
  return {std::vector<Type>(body.element_slots.size()),
          std::vector<std::uint8_t>(body.lane_slots.size())};
}

}  // namespace

std::optional<Instance> bind_signature(const Operation& operation, std::span<const Type> operands,
                                       Type result) {
  const Body& body = operation.body;
  if (operands.size() != body.inputs.size()) return std::nullopt;
  Instance instance = unbound_instance(body);
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const TypeRef declared = body.inputs[i].type;
    Type type = operands[i];
    if (operation.is_lanewise) {
      const bool may_stay_scalar = !type.is_vector() && is_declared_bool(body, declared);
      if (type.lanes != result.lanes && !may_stay_scalar) return std::nullopt;
      type = type.element();
    }
    if (!bind(body, declared, type, instance)) return std::nullopt;
  }
  if (operation.is_lanewise) result = result.element();
  if (bind(body, body.exprs[operation.result].type, result, instance) &&
      fill_unbound(body.element_slots, instance.elements) &&
      fill_unbound(body.lane_slots, instance.lanes)) {
    return instance;
  }
  return std::nullopt;
}

bool admits(const RuleSet& rules, OpId operation, std::span<const Type> operands, Type result) {
  const Operation& definition = rules.operations[operation];
  const std::optional<Instance> instance = bind_signature(definition, operands, result);
  return instance && is_instance(rules, definition.body, *instance);
}

void for_each_instance(const RuleSet& rules, const Body& body,
                       const std::function<bool(const Instance&)>& visit) {
  Instance instance = unbound_instance(body);
  assign_from(0, body, instance,
              [&] { return !is_instance(rules, body, instance) || visit(instance); });
}

std::optional<Wide> literal_bits(const Literal& literal, Type type) {
  if (literal.is_float) return float_bits(literal, type.width);
  const Wide largest = literal.negative ? Wide{1} << (type.width - 1) : ones(type.width);
  if (literal.magnitude > largest && !literal.is_cut) return std::nullopt;
  return (literal.negative ? -literal.magnitude : literal.magnitude) & ones(type.width);
}

std::optional<Wide> literal_bits(const Expr& expr, const Instance& instance) {
  Literal literal = expr.literal;
  if (expr.kind == ExprKind::Width) literal.magnitude = instance[expr.measured].width;
  if (expr.kind == ExprKind::LaneCount) literal.magnitude = instance[expr.measured].lanes;
  return literal_bits(literal, instance[expr.type]);
}

std::vector<Instance> instances_of(const RuleSet& rules, const Body& body, std::size_t most) {
  std::vector<Instance> instances;
  for_each_instance(rules, body, [&](const Instance& instance) {
    instances.push_back(instance);
    return instances.size() < most;
  });
  return instances;
}

}  // namespace surefold
