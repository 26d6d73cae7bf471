// Rewrites terms towards one form, so that the two sides of a rule often become the same term.
// Arithmetic becomes polynomials, which settles what no circuit can: that products distribute and
// associate. Bitwise structure is left to the circuit engines, which settle it at no cost.
#pragma once

#include <unordered_map>

#include "prove/words/polynomial.hpp"

namespace surefold {

using Substitution = std::unordered_map<TermId, TermId>;

class Normalizer {
 public:
  explicit Normalizer(TermArena& arena) : arena_(arena) {}

  // The normal form of a term of `source`, which may be this arena. `replaced` maps some terms of
  // `source` to normal terms of this arena; if the arenas differ, all inputs must be among them.
  TermId rewrite(const TermArena& source, TermId root, const Substitution& replaced);

  // These take normal operands.
  TermId make(Primitive primitive, TermId a, TermId b = kNoTerm, TermId c = kNoTerm);
  TermId convert(Primitive primitive, TermId a, unsigned width);
  TermId remake(const Term& like, const std::array<TermId, 3>& operands);

  TermArena& arena() const { return arena_; }

 private:
  TermId sum(TermId a, TermId b, Wide factor);
  TermId product(TermId a, TermId b, unsigned selects_left);
  TermId complement(TermId a);
  TermId bitwise(Primitive primitive, TermId a, TermId b);
  TermId shift(Primitive primitive, TermId a, TermId count);
  TermId divide(Primitive primitive, TermId a, TermId b);
  TermId equal(TermId a, TermId b);
  TermId less(Primitive primitive, TermId a, TermId b);
  TermId select(TermId condition, TermId a, TermId b);
  TermId float_operation(Primitive primitive, std::array<TermId, 3> operands, unsigned width,
                         unsigned selects_left);
  TermId float_identity(Primitive primitive, TermId a, TermId b, TermId c);
  TermId bit(TermId a, unsigned place);
  TermId truncate(TermId a, unsigned width);

  TermId number(TermId like, Wide value) { return arena_.constant(arena_.width(like), value); }
  bool is(TermId a, Primitive primitive) const { return arena_[a].primitive == primitive; }
  bool is_arithmetic(TermId a) const;

  TermArena& arena_;
  std::unordered_map<std::uint64_t, TermId> truncations_;
};

}  // namespace surefold
