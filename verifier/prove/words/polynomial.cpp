#include "prove/words/polynomial.hpp"

#include <algorithm>

#include "prove/time_limit.hpp"

namespace surefold {
namespace {

using enum Primitive;

constexpr Wide kMinusOne = ~Wide{0};
// A product of higher degree stays as it is written, since repeated squaring doubles the degree.
constexpr std::size_t kMostFactors = 16;

bool collect_factors(const TermArena& arena, TermId monomial, std::vector<TermId>& factors) {
  const Term term = arena[monomial];
  if (term.primitive == Mul) {
    return collect_factors(arena, term.operands[0], factors) &&
           collect_factors(arena, term.operands[1], factors);
  }
  factors.push_back(monomial);
  return factors.size() <= kMostFactors;
}

TermId multiply_monomials(TermArena& arena, TermId a, TermId b) {
  std::vector<TermId> factors;
  if (!collect_factors(arena, a, factors) || !collect_factors(arena, b, factors)) {
    return arena.make(Mul, a, b);
  }
  std::ranges::sort(factors);
  TermId product = factors[0];
  for (const TermId factor : std::span(factors).subspan(1))
    product = arena.make(Mul, product, factor);
  return product;
}

TermId scaled(TermArena& arena, TermId monomial, Wide coefficient) {
  return count_ones(coefficient) == 1
             ? arena.with_constant(Shl, monomial, bit_length(coefficient) - 1)
             : arena.with_constant(Mul, monomial, coefficient);
}

}  // namespace

void Polynomial::add(TermId monomial, Wide coefficient) {
  auto part = std::ranges::lower_bound(parts, monomial, {}, &Part::monomial);
  if (part == parts.end() || part->monomial != monomial) part = parts.insert(part, {monomial, 0});
  part->coefficient = (part->coefficient + coefficient) & ones(width);
  if (part->coefficient == 0) parts.erase(part);
}

void Polynomial::add(const Polynomial& other, Wide factor) {
  constant = (constant + other.constant * factor) & ones(width);
  for (const Part& part : other.parts) add(part.monomial, part.coefficient * factor);
}

void add_term(const TermArena& arena, Polynomial& sum, TermId id, Wide factor) {
  count_steps();
  const Term term = arena[id];
  const auto [a, b, unused] = term.operands;
  const std::optional<Wide> second = term.arity == 2 ? arena.constant_value(b) : std::nullopt;
  const auto add_constant = [&](Wide value) {
    sum.constant = (sum.constant + value * factor) & ones(sum.width);
  };
  if (term.primitive == Constant) {
    add_constant(term.value);
  } else if (term.primitive == Add || term.primitive == Sub) {
    add_term(arena, sum, a, factor);
    add_term(arena, sum, b, term.primitive == Add ? factor : -factor);
  } else if (term.primitive == Not) {
    add_constant(kMinusOne);
    add_term(arena, sum, a, -factor);
  } else if (term.primitive == Mul && second) {
    add_term(arena, sum, a, factor * *second);
  } else if (term.primitive == Shl && second && *second < term.width) {
    add_term(arena, sum, a, factor << *second);
  } else {
    sum.add(id, factor);
  }
}

Polynomial read_polynomial(const TermArena& arena, TermId term) {
  Polynomial sum{arena.width(term)};
  add_term(arena, sum, term, 1);
  return sum;
}

TermId polynomial_term(TermArena& arena, const Polynomial& polynomial) {
  const unsigned width = polynomial.width;
  const auto& parts = polynomial.parts;
  if (parts.size() == 1 && parts[0].coefficient == ones(width) &&
      polynomial.constant == ones(width)) {
    return arena.negation(parts[0].monomial);
  }
  TermId sum = arena.constant(width, 0);
  for (const auto& [monomial, coefficient] : parts) {
    if (!polynomial.is_negative(coefficient)) {
      sum = arena.make(Add, sum, scaled(arena, monomial, coefficient));
    }
  }
  sum = arena.with_constant(Add, sum, polynomial.constant);
  for (const auto& [monomial, coefficient] : parts) {
    if (polynomial.is_negative(coefficient)) {
      sum = arena.make(Sub, sum, scaled(arena, monomial, -coefficient & ones(width)));
    }
  }
  return sum;
}

Polynomial multiply(TermArena& arena, const Polynomial& a, const Polynomial& b) {
  Polynomial product{a.width};
  product.add(b, a.constant);
  for (const Polynomial::Part& first : a.parts) {
    product.add(first.monomial, first.coefficient * b.constant);
    for (const Polynomial::Part& second : b.parts) {
      product.add(multiply_monomials(arena, first.monomial, second.monomial),
                  first.coefficient * second.coefficient);
    }
  }
  return product;
}

}  // namespace surefold
