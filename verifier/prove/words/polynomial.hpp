// Sums of products modulo 2^width, in one canonical order.
#pragma once

#include <optional>
#include <vector>

#include "term/arena.hpp"

namespace surefold {

struct Polynomial {
  struct Part {
    TermId monomial;  // an atom, or a product of atoms in rising order
    Wide coefficient;

    friend bool operator==(const Part&, const Part&) = default;
  };

  unsigned width;
  Wide constant = 0;
  std::vector<Part> parts;  // by rising monomial, and none with coefficient 0

  void add(TermId monomial, Wide coefficient);
  void add(const Polynomial& other, Wide factor);
  bool is_negative(Wide coefficient) const { return coefficient > Wide{1} << (width - 1); }
};

// Adds `factor` times the term, seeing through the sums, differences, complements and constant
// multiples that `polynomial_term` writes.
void add_term(const TermArena& arena, Polynomial& sum, TermId id, Wide factor);
Polynomial read_polynomial(const TermArena& arena, TermId term);
TermId polynomial_term(TermArena& arena, const Polynomial& polynomial);

Polynomial multiply(TermArena& arena, const Polynomial& a, const Polynomial& b);

}  // namespace surefold
