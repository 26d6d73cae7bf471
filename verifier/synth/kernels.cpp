#include "synth/kernels.hpp"

#include <algorithm>

#include "ruleset/instances.hpp"

namespace surefold {
namespace {

using enum Primitive;

constexpr Wide kScramble = 0x5a5a'5a5a'5a5a'5a5b;

bool is_count(const TermArena& arena, TermId result, TermId input) {
  std::vector<TermId> counts;
  std::vector<TermId> shifted;
  for (const TermId id : arena.reachable({&result, 1})) {
    if (!is_shift(arena[id].primitive)) continue;
    shifted.push_back(arena[id].operands[0]);
    counts.push_back(arena[id].operands[1]);
  }
  return std::ranges::binary_search(arena.reachable(counts), input) &&
         std::ranges::count(shifted, input) == 0;
}

// A shift counts as its primitive whatever it does to its count first.
Primitive sole_primitive(const TermArena& arena, TermId result) {
  const Term term = arena[result];
  const std::vector<TermId>& inputs = arena.inputs();
  if (term.arity != 2 || inputs.size() != 2 || term.operands[0] != inputs[0]) return Input;
  const Term count = arena[term.operands[1]];
  const bool is_masked_count = is_shift(term.primitive) && count.primitive == And &&
                               count.operands[0] == inputs[1] &&
                               arena.constant_value(count.operands[1]) == term.width - 1U;
  return term.operands[1] == inputs[1] || is_masked_count ? term.primitive : Input;
}

std::optional<Kernel> make_kernel(const RuleSet& rules, OpId id, const std::vector<Type>& types,
                                  Type result, unsigned cost) {
  const Operation& operation = rules.operations[id];
  TermArena arena;
  Semantics semantics(rules, arena, Choices::Body);
  std::vector<Value> inputs(types.size());
  std::ranges::transform(types, inputs.begin(),
                         [&](Type type) { return semantics.input(type, false); });
  const Outcome outcome = semantics.apply(id, inputs, result, semantics.flag_term(0));
  const Lane lane = semantics.choose(outcome).lanes[0];
  const TermId is_unsure =
      arena.either(outcome.undefined, arena.either(lane.poison, lane.arbitrary));
  const TermId bits =
      arena.select(is_unsure, arena.with_constant(Xor, lane.bits, kScramble), lane.bits);

  Kernel kernel{id,
                result,
                types,
                {},
                cost,
                operation.is_commutative,
                compile(arena, {&bits, 1}),
                sole_primitive(arena, bits)};
  if (!semantics.applications().empty() || kernel.program.widest > 64) return std::nullopt;
  for (std::size_t i = 0; i < types.size(); ++i) {
    using enum Kernel::Operand;
    kernel.roles.push_back(operation.body.inputs[i].is_constant       ? Immediate
                           : is_count(arena, bits, arena.inputs()[i]) ? Count
                                                                      : Any);
  }
  return kernel;
}

}  // namespace

std::vector<Kernel> make_kernels(const RuleSet& rules, const CostModel& costs,
                                 std::span<const Type> types) {
  std::vector<Kernel> kernels;
  for (OpId id = 0; id < rules.operations.size(); ++id) {
    const Operation& operation = rules.operations[id];
    std::vector<Type> operands(operation.body.inputs.size());
    if (!operation.is_instruction || operands.empty() || operands.size() > kMostOperands) continue;
    std::size_t signatures = types.size();
    for (std::size_t i = 0; i < operands.size(); ++i) signatures *= types.size();
    for (std::size_t signature = 0; signature < signatures; ++signature) {
      std::size_t digits = signature;
      for (Type& operand : operands) {
        operand = types[digits % types.size()];
        digits /= types.size();
      }
      const Type result = types[digits];
      const std::optional<unsigned> cost = costs(id, operands, result);
      if (!cost || !admits(rules, id, operands, result)) continue;
      if (auto kernel = make_kernel(rules, id, operands, result, *cost))
        kernels.push_back(std::move(*kernel));
    }
  }
  return kernels;
}

std::optional<unsigned> cost_of(const Code& code, const CostModel& costs) {
  unsigned total = 0;
  for (const CodeNode& node : code.nodes) {
    if (!node.is_instruction()) continue;
    const std::optional<unsigned> cost = costs(node.operation, code.operand_types(node), node.type);
    if (!cost) return std::nullopt;
    total += *cost;
  }
  return total;
}

}  // namespace surefold
