#include "ruleset/semantics.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "ruleset/instances.hpp"
#include "ruleset/lanes.hpp"

namespace surefold {
namespace {

bool tests_for_poison(const Body& body, std::size_t input) {
  return std::ranges::any_of(body.exprs, [&](const Expr& expr) {
    if (expr.kind != ExprKind::IsPoison) return false;
    const Expr& tested = body.exprs[expr.operands[0]];
    return tested.kind == ExprKind::Input && tested.index == input;
  });
}

// Whether the expression is `a & b`, by the definition of what it calls.
bool is_conjunction(const RuleSet& rules, const Body& body, const Expr& expr) {
  if (expr.operands.size() != 2) return false;
  if (expr.kind == ExprKind::Primitive) return static_cast<Primitive>(expr.index) == Primitive::And;
  if (expr.kind != ExprKind::Call || body.exprs[expr.operands[0]].type != expr.type) return false;
  const Operation& callee = rules.operations[expr.index];
  const Expr& result = callee.body.exprs[callee.result];
  const auto is_input = [&](std::size_t i) {
    const Expr& operand = callee.body.exprs[result.operands[i]];
    return operand.kind == ExprKind::Input && operand.index == i;
  };
  return callee.edges.empty() && is_conjunction(rules, callee.body, result) && is_input(0) &&
         is_input(1);
}

}  // namespace

Outcome Semantics::apply(OpId operation, std::span<const Value> operands, Type result,
                         TermId flags) {
  const Operation& definition = rules_.operations[operation];
  std::vector<Type> types(operands.size());
  std::ranges::transform(operands, types.begin(), &Value::type);
  const std::optional<Instance> instance = bind_signature(definition, types, result);
  if (!instance) throw std::logic_error("ill-typed use of " + definition.name);
  if (!definition.is_lanewise) return apply_body(definition, *instance, operands, flags);

  Outcome whole = apply_to_lane(definition, *instance, operands, 0, flags);
  whole.value.type = result;
  for (unsigned lane = 1; lane < result.lanes; ++lane) {
    const Outcome part = apply_to_lane(definition, *instance, operands, lane, flags);
    whole.value.lanes.push_back(part.value.lanes[0]);
    whole.undefined = arena_.either(whole.undefined, part.undefined);
    for (const Freedom& freedom : part.freedoms) {
      whole.freedoms.push_back({lane, freedom.condition, freedom.alternative});
    }
  }
  return whole;
}

// Poison in an operand spreads whether or not the body reads it, unless the body tests for it.
Outcome Semantics::apply_to_lane(const Operation& operation, const Instance& instance,
                                 std::span<const Value> operands, unsigned lane, TermId flags) {
  std::vector<Value> scalars;
  if (std::ranges::any_of(operands, [](const Value& value) { return value.type.is_vector(); })) {
    for (const Value& operand : operands) {
      scalars.push_back({operand.type.element(), {lane_at(operand, lane)}});
    }
    operands = scalars;
  }
  Outcome outcome = apply_body(operation, instance, operands, flags);
  TermId& poison = outcome.value.lanes[0].poison;
  for (std::size_t i = 0; i < operands.size() && operation.is_instruction; ++i) {
    const TermId spreading = operands[i].lanes[0].poison;
    if (spreading != kFalse && !tests_for_poison(operation.body, i)) {
      poison = arena_.either(poison, spreading);
    }
  }
  return outcome;
}

Outcome Semantics::apply_body(const Operation& operation, const Instance& instance,
                              std::span<const Value> operands, TermId flags) {
  // Through a vector operation or a `def`, poison follows the lanes that the body moves.
  std::vector<Value> unpoisoned;
  const auto has_poison = [](const Value& value) { return value.lanes[0].poison != kFalse; };
  if (operation.is_lanewise && operation.is_instruction &&
      std::ranges::any_of(operands, has_poison)) {
    unpoisoned.assign(operands.begin(), operands.end());
    for (Value& operand : unpoisoned) operand.lanes[0].poison = kFalse;
  }
  BodyEvaluator evaluator(*this, operation.body, instance,
                          unpoisoned.empty() ? operands : unpoisoned);
  evaluator.tested_inputs_ = operands;
  Outcome outcome = evaluator.outcome(operation.result);
  const Value result = operation.edges.empty() ? Value{} : outcome.value;
  evaluator.result_ = &result;

  TermId undefined = kFalse;
  for (const Edge& edge : operation.edges) {
    const TermId is_on =
        edge.flag == 0
            ? kTrue
            : arena_.with_constant(
                  Primitive::Eq, arena_.with_constant(Primitive::And, flags, edge.flag), edge.flag);
    if (is_on == kFalse) continue;
    const Value& conditions = evaluator.value(edge.condition);
    const bool is_per_lane = conditions.lanes.size() == result.lanes.size();
    for (unsigned i = 0; i < result.lanes.size(); ++i) {
      // A condition of another shape than the result affects every lane if it holds in any.
      TermId condition = is_per_lane ? conditions.lanes[i].bits : kFalse;
      for (unsigned j = 0; !is_per_lane && j < conditions.lanes.size(); ++j) {
        condition = arena_.either(condition, conditions.lanes[j].bits);
      }
      condition = arena_.both(is_on, condition);
      if (condition == kFalse) continue;
      Lane& lane = outcome.value.lanes[i];
      switch (edge.kind) {
        case EdgeKind::Poison: lane.poison = arena_.either(lane.poison, condition); break;
        case EdgeKind::Undefined: undefined = arena_.either(undefined, condition); break;
        case EdgeKind::Arbitrary: outcome.freedoms.push_back({i, condition, kNoTerm}); break;
        case EdgeKind::Either:
          outcome.freedoms.push_back(
              {i, condition, lane_at(evaluator.value(edge.alternative), i).bits});
          break;
      }
    }
  }
  outcome.undefined = arena_.either(undefined, evaluator.undefined());
  return outcome;
}

Value Semantics::choose(const Outcome& outcome) {
  Value value = outcome.value;
  for (const Freedom& freedom : outcome.freedoms) {
    Lane& lane = value.lanes[freedom.lane];
    const bool is_arbitrary = freedom.alternative == kNoTerm;
    if (choices_ == Choices::Body) {
      if (is_arbitrary) lane.arbitrary = arena_.either(lane.arbitrary, freedom.condition);
    } else if (is_arbitrary) {
      has_chosen_ = arena_.either(has_chosen_, freedom.condition);
      lane.bits = arena_.select(freedom.condition, arena_.input(value.type.width), lane.bits);
    } else {
      lane.bits = arena_.select(arena_.both(freedom.condition, arena_.input(1)),
                                freedom.alternative, lane.bits);
    }
  }
  return value;
}

Value Semantics::input(Type type, bool may_be_poison) {
  Value value{type, {}};
  for (unsigned i = 0; i < type.lanes; ++i) {
    value.lanes.push_back({arena_.input(type.width), may_be_poison ? arena_.input(1) : kFalse});
  }
  return value;
}

TermId Semantics::apply_function(const std::string& function, std::vector<TermId> operands,
                                 unsigned width) {
  for (const Application& known : applications_) {
    if (known.function == function && known.operands == operands &&
        arena_.width(known.result) == width) {
      return known.result;
    }
  }
  applications_.push_back({function, std::move(operands), arena_.input(width)});
  return applications_.back().result;
}

// A dialect without float types moves floats as integers at every turn, so there one computation
// is taken to give one NaN. Elsewhere each look at a NaN may find other bits.
Lane Semantics::expose_bits(Lane lane, Type type) {
  if (lane.is_computed != kFalse && choices_ == Choices::Free) {
    const auto [entry, is_new] = nan_bits_.try_emplace(lane.bits);
    if (is_new || type.kind == TypeKind::Float) entry->second = arena_.input(type.width);
    const TermId any_nan = arena_.select(is_nan(arena_, entry->second), entry->second, lane.bits);
    lane.bits =
        arena_.select(arena_.both(lane.is_computed, is_nan(arena_, lane.bits)), any_nan, lane.bits);
  }
  lane.is_computed = kFalse;
  return lane;
}

BodyEvaluator::BodyEvaluator(Semantics& semantics, const Body& body, const Instance& instance,
                             std::span<const Value> inputs)
    : semantics_(semantics),
      arena_(semantics.arena()),
      body_(body),
      instance_(instance),
      inputs_(inputs),
      values_(body.exprs.size()),
      tested_inputs_(inputs) {}

const Value& BodyEvaluator::value(ExprId id) {
  if (values_[id]) return *values_[id];
  const Expr& expr = body_.exprs[id];
  if (expr.kind == ExprKind::Input) return inputs_[expr.index];
  Outcome open = outcome(id);
  return values_[id].emplace(open.freedoms.empty() ? std::move(open.value)
                                                   : semantics_.choose(open));
}

Outcome BodyEvaluator::outcome(ExprId id) {
  const Expr& expr = body_.exprs[id];
  if (values_[id] || expr.kind == ExprKind::Input) return {value(id)};
  if (OpenWidth* const open = semantics_.open_) {
    const bool is_open = body_.element_slots[expr.type.element].is_open();
    const unsigned width = instance_[expr.type].width;
    const bool is_fixed_word = width != 1 && (width != open->width || !is_open);
    open->is_spoiled = open->is_spoiled || is_fixed_word || expr.kind == ExprKind::Width;
  }
  if (expr.kind == ExprKind::Call) return call(id);
  Value computed{instance_[expr.type], {}};
  for (unsigned i = 0; i < computed.type.lanes; ++i) computed.lanes.push_back(lane_of(expr, i));
  return {std::move(computed)};
}

TermId BodyEvaluator::holds(ExprId condition) {
  TermId all = kTrue;
  for (const Lane& lane : value(condition).lanes) {
    all = arena_.both(all, arena_.both(lane.bits, arena_.negation(lane.arbitrary)));
  }
  return arena_.both(all, arena_.negation(undefined_));
}

Outcome BodyEvaluator::call(ExprId id) {
  const Expr& expr = body_.exprs[id];
  std::vector<Value> operands;
  operands.reserve(expr.operands.size());
  for (const ExprId operand : expr.operands) operands.push_back(value(operand));
  Outcome called = semantics_.apply(expr.index, operands, instance_[expr.type], flags_of(id));
  if (called.undefined != kFalse) undefined_ = arena_.either(undefined_, called.undefined);
  return called;
}

TermId BodyEvaluator::flags_of(ExprId id) {
  for (const auto& [bound, flags] : flags_) {
    if (bound == id) return flags;
  }
  const Expr& expr = body_.exprs[id];
  const TermId written = semantics_.flag_term(expr.flags);
  return expr.flags_from == kNoExpr ? written : arena_.either(written, flags_of(expr.flags_from));
}

Lane BodyEvaluator::lane_of(const Expr& expr, unsigned lane) {
  const unsigned width = instance_[expr.type].width;
  switch (expr.kind) {
    case ExprKind::Literal:
    case ExprKind::Width:
    case ExprKind::LaneCount: return {literal_term(expr)};
    case ExprKind::Vector: return value(expr.operands[lane]).lanes[0];
    case ExprKind::Primitive: return primitive_lane(expr, lane);
    case ExprKind::Uninterpreted: return uninterpreted_lane(expr, lane);
    case ExprKind::Result: return result_->lanes[lane];
    case ExprKind::IsPoison: {
      const Expr& tested = body_.exprs[expr.operands[0]];
      const bool is_input = tested.kind == ExprKind::Input;
      return {
          lane_at(is_input ? tested_inputs_[tested.index] : value(expr.operands[0]), lane).poison};
    }
    case ExprKind::Splat: return value(expr.operands[0]).lanes[0];
    case ExprKind::LaneIndex: return {arena_.constant(width, lane)};
    case ExprKind::Gather: {
      std::vector<Lane> sources;
      for (const ExprId operand : std::span(expr.operands).first(expr.operands.size() - 1)) {
        const std::vector<Lane>& lanes = value(operand).lanes;
        sources.insert(sources.end(), lanes.begin(), lanes.end());
      }
      return gather_lane(arena_, sources, value(expr.operands.back()).lanes[lane]);
    }
    case ExprKind::Bitcast: {
      Value source = value(expr.operands[0]);
      for (Lane& part : source.lanes) part = semantics_.expose_bits(part, source.type);
      return slice_lanes(arena_, source, lane * width, width);
    }
    default: throw std::logic_error("a predicate was given no value");
  }
}

TermId BodyEvaluator::literal_term(const Expr& expr) {
  const unsigned width = instance_[expr.type].width;
  OpenWidth* const open = semantics_.open_;
  if (open == nullptr || width != open->width) {
    return arena_.constant(width, literal_bits(expr, instance_).value());
  }
  open->is_spoiled = open->is_spoiled || expr.kind != ExprKind::Literal || expr.literal.is_float;
  return open->literals.emplace_back(arena_.input(width), expr.literal).first;
}

Lane BodyEvaluator::primitive_lane(const Expr& expr, unsigned lane) {
  const auto primitive = static_cast<Primitive>(expr.index);
  std::array<Lane, 3> operands = {};
  for (std::size_t i = 0; i < expr.operands.size(); ++i) {
    const Value& operand = value(expr.operands[i]);
    operands.at(i) = reads_float(primitive) || primitive == Primitive::Select
                         ? lane_at(operand, lane)
                         : semantics_.expose_bits(lane_at(operand, lane), operand.type);
  }
  return apply_primitive(arena_, primitive, {operands.data(), expr.operands.size()},
                         instance_[expr.type].width);
}

Lane BodyEvaluator::uninterpreted_lane(const Expr& expr, unsigned lane) {
  Lane result{.bits = kNoTerm, .is_computed = kTrue};
  std::vector<TermId> operands;
  for (const ExprId operand : expr.operands) {
    const Lane& part = lane_at(value(operand), lane);
    operands.push_back(part.bits);
    inherit(arena_, result, part);
  }
  result.bits =
      semantics_.apply_function(expr.name, std::move(operands), instance_[expr.type].width);
  return result;
}

std::vector<ExprId> conjuncts(const RuleSet& rules, const Body& body, ExprId condition) {
  if (condition == kNoExpr) return {};
  std::vector<ExprId> parts;
  std::vector<bool> is_seen(body.exprs.size());  // `let` may name one part many times over
  for (std::vector<ExprId> pending = {condition}; !pending.empty();) {
    const ExprId id = pending.back();
    pending.pop_back();
    if (is_seen[id]) continue;
    is_seen[id] = true;
    const Expr& expr = body.exprs[id];
    if (is_conjunction(rules, body, expr)) {
      pending.insert(pending.end(), expr.operands.rbegin(), expr.operands.rend());
    } else {
      parts.push_back(id);
    }
  }
  return parts;
}

}  // namespace surefold
