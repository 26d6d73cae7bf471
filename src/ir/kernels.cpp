#include "ir/kernels.hpp"

#include <algorithm>

#include "ruleset/lanes.hpp"

namespace surefold::ir {

Kernel::Kernel(const RuleSet& rules, OpId op, FlagSet flags, Type result,
               std::span<const Type> operands) {
  if (!is_computable(rules, op)) {
    throw InputError("cannot run `" + rules.operations[op].name +
                     "`: its definition does not give its value");
  }
  TermArena arena;
  Semantics semantics(rules, arena, Choices::Body);
  std::vector<Value> inputs;
  for (const Type type : operands) {
    Value& input = inputs.emplace_back(Value{type, {}});
    for (unsigned i = 0; i < type.lanes; ++i) {
      input.lanes.push_back({arena.input(type.width), arena.input(1), arena.input(1)});
    }
  }
  const Outcome outcome = semantics.apply(op, inputs, result, semantics.flag_term(flags));
  can_be_undefined_ = outcome.undefined != kFalse;
  std::vector<TermId> roots = {outcome.undefined};
  std::vector<Lane> lanes = outcome.value.lanes;
  for (const Freedom& freedom : outcome.freedoms) {
    lanes[freedom.lane].arbitrary = arena.either(lanes[freedom.lane].arbitrary, freedom.condition);
  }
  for (const Lane& lane : lanes) {
    // Arithmetic may give any NaN.
    const TermId is_open = lane.is_computed == kFalse
                               ? kFalse
                               : arena.both(lane.is_computed, is_nan(arena, lane.bits));
    roots.insert(roots.end(), {lane.bits, lane.poison, arena.either(lane.arbitrary, is_open)});
  }
  program_ = compile(arena, roots);
  constexpr std::size_t kWorkOfFloat = 16;
  constexpr std::size_t kWorkOfRoot = 256;  // it is found bit by bit
  for (const Step& step : program_.steps) {
    work_ += step.primitive == Primitive::FSqrt ? kWorkOfRoot
             : is_float(step.primitive)         ? kWorkOfFloat
                                                : 1;
  }
  inputs_.resize(arena.inputs().size());
  registers_.resize(program_.steps.size());
}

bool Kernel::run(std::span<const LaneValue> operands, std::span<LaneValue> result) {
  Wide* input = inputs_.data();
  for (const LaneValue& lane : operands) {
    *input++ = lane.bits;
    *input++ = lane.is_poison;
    *input++ = lane.is_arbitrary;
  }
  run_steps(program_.steps.data(), program_.steps.size(), inputs_.data(), registers_.data());
  const auto root = [&](std::size_t index) { return registers_[program_.results[index]]; };
  for (std::size_t i = 0; i < result.size(); ++i) {
    result[i] = {root(3 * i + 1), root(3 * i + 2) != 0, root(3 * i + 3) != 0};
  }
  return root(0) == 0;
}

Kernel& Kernels::get(OpId op, FlagSet flags, Type result, std::span<const Type> operands) {
  std::vector<std::uint32_t> key = {op, flags, result.key()};
  for (const Type type : operands) key.push_back(type.key());
  return kernels_.try_emplace(std::move(key), rules_, op, flags, result, operands).first->second;
}

bool is_computable(const RuleSet& rules, OpId op) {
  return std::ranges::all_of(rules.operations[op].body.exprs, [&](const Expr& expr) {
    return expr.kind == ExprKind::Call ? is_computable(rules, expr.index)
                                       : expr.kind != ExprKind::Uninterpreted;
  });
}

Program fold_program(const RuleSet& rules, OpId op, Type result, std::span<const Type> operands) {
  TermArena arena;
  Semantics semantics(rules, arena, Choices::Body);
  std::vector<Value> inputs;
  for (const Type type : operands) inputs.push_back(semantics.input(type, false));
  std::vector<TermId> roots;
  for (const Lane& lane : semantics.apply(op, inputs, result, semantics.flag_term(0)).value.lanes) {
    roots.push_back(lane.bits);
  }
  return compile(arena, roots);
}

}  // namespace surefold::ir
