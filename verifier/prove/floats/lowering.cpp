#include "prove/floats/lowering.hpp"

#include <algorithm>

#include "prove/floats/opaque_magnitudes.hpp"
#include "prove/floats/ranks.hpp"
#include "runtime/float_operations.hpp"

namespace surefold {
namespace {

template <class Magnitudes>
TermId lower(Normalizer& normalizer, TermId root, Magnitudes& magnitudes) {
  const TermArena& arena = normalizer.arena();
  FloatOperations<TermBits, Magnitudes> operations(magnitudes);
  std::vector<TermId> lowered(root + 1);
  for (const TermId id : arena.reachable({&root, 1})) {
    const Term term = arena[id];
    std::array<TermId, 3> operands = term.operands;
    for (TermId& operand : std::span(operands).first(term.arity)) operand = lowered[operand];
    if (is_float(term.primitive)) {
      lowered[id] = operations
                        .apply(term.primitive, term.width, {normalizer, operands[0]},
                               {normalizer, operands[1]}, {normalizer, operands[2]})
                        .id();
    } else if (term.primitive == Primitive::Eq && is_float_width(arena.width(operands[0]))) {
      // So that magnitudes stay apart from signs.
      lowered[id] = operations.same_bits({normalizer, operands[0]}, {normalizer, operands[1]}).id();
    } else {
      lowered[id] = operands == term.operands ? id : normalizer.remake(term, operands);
    }
  }
  return lowered[root];
}

}  // namespace

bool has_floats(const TermArena& arena, TermId root) {
  return std::ranges::any_of(arena.reachable({&root, 1}),
                             [&](TermId id) { return is_float(arena[id].primitive); });
}

TermId lower_floats(TermArena& arena, TermId root, FloatDetail detail) {
  Normalizer normalizer(arena);
  if (detail == FloatDetail::Exact) {
    ExactMagnitudes<TermBits> exact;
    return lower(normalizer, root, exact);
  }
  OpaqueMagnitudes opaque(detail == FloatDetail::Order);
  TermId claim = lower(normalizer, root, opaque);
  for (const TermBits& law : opaque.laws()) claim = arena.both(claim, law.id());
  return detail == FloatDetail::Order ? with_ranks(arena, claim) : claim;
}

}  // namespace surefold
