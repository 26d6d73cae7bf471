// Words that are only compared and selected matter only in their order. Any values of n such words
// can be mapped, order and all, onto a small range in which the constants stand n apart. So a claim
// about 63-bit magnitudes becomes one about numbers of five or six bits. A word that is computed
// some other way is taken as unknown.
#include "prove/floats/ranks.hpp"

#include <algorithm>
#include <map>

#include "runtime/float_magnitudes.hpp"

namespace surefold {
namespace {

using enum Primitive;

// The words of one width that comparisons reach through selects.
struct Order {
  std::map<Wide, Wide> rank_of = {{0, 0}};  // by constant
  std::size_t unknowns = 0;
  unsigned width = 0;

  void settle() {
    Wide rank = 0;
    Wide previous = 0;
    for (auto& [value, its_rank] : rank_of) {
      its_rank = rank += std::min<Wide>(value - previous, unknowns + 1);
      previous = value;
    }
    width = std::max(1U, bit_length(rank + unknowns));
  }
};

bool compares_magnitudes(const TermArena& arena, const Term& term) {
  return (term.primitive == Eq || term.primitive == Ult) &&
         is_float_width(arena.width(term.operands[0]) + 1);
}

}  // namespace

TermId with_ranks(TermArena& arena, TermId claim) {
  const std::vector<TermId> terms = arena.reachable({&claim, 1});
  std::vector<bool> is_ranked(claim + 1);
  std::map<unsigned, Order> orders;
  for (auto id = terms.rbegin(); id != terms.rend(); ++id) {
    const Term term = arena[*id];
    const auto [a, b, c] = term.operands;
    if (compares_magnitudes(arena, term)) is_ranked[a] = is_ranked[b] = true;
    if (!is_ranked[*id]) continue;
    if (term.primitive == Select) {
      is_ranked[b] = is_ranked[c] = true;
    } else if (term.primitive == Constant) {
      orders[term.width].rank_of[term.value];
    } else {
      ++orders[term.width].unknowns;
    }
  }
  for (auto& [width, order] : orders) order.settle();

  std::vector<TermId> plain(claim + 1);
  std::vector<TermId> rank(claim + 1);
  for (const TermId id : terms) {
    const Term term = arena[id];
    const auto [a, b, c] = term.operands;
    std::array<TermId, 3> operands = term.operands;
    for (TermId& operand : std::span(operands).first(term.arity)) {
      operand = compares_magnitudes(arena, term) ? rank[operand] : plain[operand];
    }
    plain[id] = term.arity == 0 ? id : arena.remake(term, operands);
    if (!is_ranked[id]) continue;
    Order& order = orders[term.width];
    rank[id] = term.primitive == Select     ? arena.select(plain[a], rank[b], rank[c])
               : term.primitive == Constant ? arena.constant(order.width, order.rank_of[term.value])
                                            : arena.input(order.width);
  }
  return plain[claim];
}

}  // namespace surefold
