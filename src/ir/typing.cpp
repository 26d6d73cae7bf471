#include "ir/typing.hpp"

#include <algorithm>

#include "ruleset/instances.hpp"

namespace surefold::ir {
namespace {

constexpr Type kDefaultType = Type::integer(32);

// Fills in what the other operands and the result decide, and gives `fallback` to the rest.
std::vector<Type> close_types(const Operation& op, Type result, std::span<const Type> operands,
                              Type fallback) {
  const Body& body = op.body;
  std::vector<Type> elements(body.element_slots.size());
  std::vector<unsigned> lanes(body.lane_slots.size());
  const auto learn = [&](TypeRef slots, Type type) {
    if (!is_open(type)) elements[slots.element] = type.element();
    if (!is_open(type) || type.is_vector()) lanes[slots.lanes] = type.lanes;
  };
  for (std::size_t i = 0; i < operands.size(); ++i) learn(body.inputs[i].type, operands[i]);
  learn(body.exprs[op.result].type, result);

  std::vector<Type> closed(operands.begin(), operands.end());
  for (std::size_t i = 0; i < closed.size(); ++i) {
    if (!is_open(closed[i])) continue;
    const TypeRef slots = body.inputs[i].type;
    const ElementSlot& choice = body.element_slots[slots.element];
    const bool is_fixed = !choice.any_integer && choice.listed.size() == 1;
    const Type element = is_fixed                           ? choice.listed[0]
                         : is_open(elements[slots.element]) ? fallback
                                                            : elements[slots.element];
    const std::vector<std::uint8_t>& counts = body.lane_slots[slots.lanes].listed;
    closed[i] = element.with_lanes(closed[i].is_vector()     ? closed[i].lanes
                                   : op.is_lanewise          ? result.lanes
                                   : lanes[slots.lanes] != 0 ? lanes[slots.lanes]
                                   : counts.empty()          ? 1
                                                             : counts[0]);
  }
  return closed;
}

}  // namespace

const Typing::Answer& Typing::answer(OpId op, Type result, std::span<const Type> operands) {
  std::uint32_t number = questions_.intern(runtime::pair_of(op + 1, 0), result.key());
  for (const Type type : operands) number = questions_.intern(number, type.key());
  if (number >= answers_.size()) answers_.resize(number + 1);
  Answer& found = answers_[number];
  if (!found.operands.empty()) return found;

  const Operation& operation = module_.rules->operations[op];
  if (operands.size() != operation.body.inputs.size()) return found;
  std::vector<Type> fallbacks = {kDefaultType};
  for (const ElementSlot& slot : operation.body.element_slots) {
    fallbacks.insert(fallbacks.end(), slot.listed.begin(), slot.listed.end());
  }
  for (const Type fallback : fallbacks) {
    found.operands = close_types(operation, result, operands, fallback);
    found.is_admitted = surefold::admits(*module_.rules, op, found.operands, result);
    if (found.is_admitted) return found;
  }
  found.operands = close_types(operation, result, operands, kDefaultType);
  return found;
}

bool Typing::admits(OpId op, Type result, std::span<const Type> operands) {
  return answer(op, result, operands).is_admitted;
}

void Typing::infer(const Function& function, const Instruction& instruction,
                   std::span<Type> operands) {
  const auto expected = [&](std::size_t i) {
    switch (instruction.kind) {
      case Kind::Operation: {
        const std::vector<Type>& closed =
            answer(instruction.index, instruction.type, operands).operands;
        return i < closed.size() ? closed[i] : Type{};
      }
      case Kind::Phi: return instruction.type;
      case Kind::Load:
      case Kind::Store: return i == 0 ? Type::pointer() : Type{};
      case Kind::Branch: return Type::boolean();
      case Kind::Return: return function.result;
      case Kind::Call: {
        const std::uint32_t callee = module_.callees[instruction.index].function;
        const bool is_known =
            callee != runtime::kNone && i < module_.functions[callee].parameter_count;
        return is_known ? module_.functions[callee].values[i].type : Type{};
      }
      default: return Type{};
    }
  };
  for (std::size_t i = 0; i < operands.size(); ++i) {
    if (!is_open(operands[i])) continue;
    const Type type = expected(i);
    operands[i] = is_open(type) ? kDefaultType.with_lanes(operands[i].lanes) : type;
  }
}

}  // namespace surefold::ir
