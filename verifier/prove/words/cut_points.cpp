#include "prove/words/cut_points.hpp"

#include <algorithm>

namespace surefold {

std::optional<Claim> cut(const TermArena& arena, TermId claim, CutAt where) {
  const std::vector<TermId> terms = arena.reachable({&claim, 1});
  const auto is_costly = [&](TermId id) { return is_product_or_quotient(arena[id].primitive); };
  std::vector<unsigned> uses(claim + 1);
  for (const TermId id : terms) {
    const Term term = arena[id];
    for (const TermId operand : term.arguments()) ++uses[operand];
  }
  const auto is_hidden = [&](TermId id) {
    return uses[id] > 1 && (where == CutAt::SharedWords ? arena[id].arity > 0 && arena.width(id) > 1
                                                        : is_costly(id));
  };
  if (std::ranges::none_of(terms, is_hidden)) return std::nullopt;

  Claim weaker;
  std::vector<TermId> copies(claim + 1);
  for (const TermId id : terms) {
    const Term term = arena[id];
    std::array<TermId, 3> operands = term.operands;
    for (TermId& operand : std::span(operands).first(term.arity)) operand = copies[operand];
    copies[id] =
        term.primitive == Primitive::Constant ? weaker.arena.constant(term.width, term.value)
        : term.primitive == Primitive::Input || is_hidden(id) ? weaker.arena.input(term.width)
                                                              : weaker.arena.remake(term, operands);
  }
  weaker.root = copies[claim];
  return weaker;
}

}  // namespace surefold
