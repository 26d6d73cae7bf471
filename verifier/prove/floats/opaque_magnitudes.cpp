#include "prove/floats/opaque_magnitudes.hpp"

#include <algorithm>

#include "term/primitive_info.hpp"

namespace surefold {
namespace {

using enum Primitive;

// Congruence is quadratic, so it is stated only among this many uses.
constexpr std::size_t kMostRelatedUses = 6;

FloatFormat format_of(const TermBits& magnitude) { return {magnitude.width() + 1}; }
TermBits one(const TermBits& like) { return like.like(format_of(like).power_of_two(0)); }
TermBits infinity(const TermBits& like) { return like.like(format_of(like).infinity()); }
TermBits at_most(const TermBits& a, const TermBits& b) { return ~(b < a); }

// Twice a normal magnitude, and more than that for a smaller one. It is taken through selects, so
// that laws about the same value share one term.
TermBits doubled(const TermBits& x) {
  const Term term = x.arena()[x.id()];
  if (term.primitive != Select) return x + x.like(Wide{1} << format_of(x).fraction_bits());
  const auto [condition, a, b] = term.operands;
  return select(x.with(condition), doubled(x.with(a)), doubled(x.with(b)));
}

void put_in_order(TermBits& x, TermBits& y) {
  if (y.id() < x.id()) std::swap(x, y);
}

bool are_constants(std::initializer_list<TermBits> operands) {
  return std::ranges::all_of(operands, [](const TermBits& operand) {
    return operand.arena().constant_value(operand.id()).has_value();
  });
}

TermBits all_equal(const std::vector<TermBits>& a, const std::vector<TermBits>& b) {
  TermBits all = a[0] == b[0];
  for (std::size_t i = 1; i < a.size(); ++i) all = all & (a[i] == b[i]);
  return all;
}

}  // namespace

TermBits OpaqueMagnitudes::add(TermBits x, TermBits y, const TermBits& subtract) {
  if (are_constants({x, y, subtract})) return ExactMagnitudes<TermBits>::add(x, y, subtract);
  put_in_order(x, y);
  const TermBits sum = apply(FAdd, {x, y, subtract})[0];
  const TermBits larger = select(x < y, y, x);
  state((x < infinity(x)) & (y < infinity(x)),
        select(subtract, at_most(sum, larger) & ~(sum.is(0) ^ (x == y)), at_most(larger, sum)));
  return select(x.is(0), y, select(y.is(0), x, sum));
}

TermBits OpaqueMagnitudes::multiply(TermBits x, TermBits y) {
  if (are_constants({x, y})) return ExactMagnitudes<TermBits>::multiply(x, y);
  put_in_order(x, y);
  const TermBits product = apply(FMul, {x, y})[0];
  for (const auto& [factor, other] : {std::pair(x, y), std::pair(y, x)}) {
    state((x < infinity(x)) & (y < infinity(x)),
          select(factor < one(x), at_most(product, other), at_most(other, product)));
  }
  return select(x == one(x), y, select(y == one(x), x, product));
}

FusedMagnitude<TermBits> OpaqueMagnitudes::fuse(TermBits x, TermBits y, const TermBits& z,
                                                const TermBits& subtract) {
  put_in_order(x, y);
  const std::vector<TermBits> parts = apply(FFma, {x, y, z, subtract}, 2);
  FusedMagnitude<TermBits> fused{parts[0], subtract & parts[1], subtract & parts[2]};
  state((x < infinity(x)) & (y < infinity(x)) & (z < infinity(x)) & ~x.is(0) & ~y.is(0),
        select(subtract, ~fused.is_negative | at_most(fused.magnitude, z),
               at_most(z, fused.magnitude)));

  const TermBits is_product = z.is(0);
  return {select(is_product, multiply(x, y), fused.magnitude), ~is_product & fused.is_negative,
          ~is_product & fused.cancels};
}

TermBits OpaqueMagnitudes::divide(const TermBits& x, const TermBits& y) {
  const TermBits quotient = apply(FDiv, {x, y})[0];
  state((x < infinity(x)) & (y < infinity(x)) & ~y.is(0),
        select(y < one(x), at_most(x, quotient), at_most(quotient, x)));
  return select(y == one(x), x, select(x == y, one(x), quotient));
}

TermBits OpaqueMagnitudes::root(const TermBits& x) {
  const TermBits result = apply(FSqrt, {x})[0];
  const auto is_between = [&](const TermBits& low, const TermBits& high) {
    return at_most(low, result) & at_most(result, high);
  };
  state(x < infinity(x), select(x < one(x), is_between(x, one(x)), is_between(one(x), x)));
  return result;
}

TermBits OpaqueMagnitudes::to_whole(const TermBits& x, const TermBits& away_from_zero) {
  if (!hides_rounding_ || are_constants({x}))
    return ExactMagnitudes<TermBits>::to_whole(x, away_from_zero);
  const TermBits below = apply(FFloor, {x})[0];
  const TermBits above = apply(FCeil, {x})[0];
  const TermBits all_whole =
      x.like(format_of(x).power_of_two(static_cast<int>(format_of(x).fraction_bits())));
  state(at_most(one(x), x) & (x < all_whole),
        at_most(one(x), below) & at_most(below, x) & at_most(x, doubled(below)) &
            at_most(x, above) & at_most(above, doubled(x)) & at_most(above, all_whole) &
            ~((below == x) ^ (above == x)));
  return select(x < all_whole, select(away_from_zero, above, below), x);
}

std::vector<TermBits> OpaqueMagnitudes::apply(Primitive function,
                                              const std::vector<TermBits>& operands,
                                              unsigned flags) {
  const TermBits& first = operands[0];
  std::vector<const Use*> related;
  for (const Use& use : uses_) {
    if (use.function != function || use.operands[0].width() != first.width()) continue;
    if (std::ranges::equal(use.operands, operands, {}, &TermBits::id, &TermBits::id))
      return use.results;
    related.push_back(&use);
  }
  Use fresh{function, operands, {first.fresh(first.width())}};
  for (unsigned i = 0; i < flags; ++i) fresh.results.push_back(first.fresh(1));
  laws_.push_back(at_most(fresh.results[0], infinity(first)));
  if (related.size() >= kMostRelatedUses) related.clear();
  for (const Use* use : related) {
    const TermBits agree = all_equal(use->results, fresh.results);
    state(all_equal(use->operands, operands), agree);
    if (!info(function).commutative) continue;
    std::vector<TermBits> swapped = operands;
    std::swap(swapped[0], swapped[1]);
    state(all_equal(use->operands, swapped), agree);
    if (function == FFma) continue;
    if (function == FAdd) state_round_trips(*use, fresh);
    state_monotonicity(*use, fresh);
    state_monotonicity(fresh, *use);
  }
  return uses_.emplace_back(std::move(fresh)).results;
}

// A difference of numbers within a factor of two is exact (Sterbenz), so it can be undone. Any
// other is off by at most half a unit of the larger number, which an even one wins back as a tie.
void OpaqueMagnitudes::state_round_trips(const Use& difference, const Use& later) {
  const TermBits& x = difference.operands[0];
  const TermBits& y = difference.operands[1];
  const TermBits small = select(x < y, x, y);
  const TermBits large = select(x < y, y, x);
  for (const unsigned i : {0, 1}) {
    const TermId operand = later.operands[i].id();
    if (!std::ranges::binary_search(x.arena().reachable({&operand, 1}), difference.results[0].id()))
      continue;
    const TermBits is_exact = select(x < y, at_most(y, doubled(x)), at_most(x, doubled(y)));
    const TermBits undoes = difference.operands[2] & (large < infinity(x)) &
                            (later.operands[i] == difference.results[0]);
    const TermBits& other = later.operands[1 - i];
    state(undoes & later.operands[2] & (other == large) & is_exact, later.results[0] == small);
    state(undoes & ~later.operands[2] & (other == small) & (is_exact | ~large.resize(1)),
          later.results[0] == large);
  }
}

// With one operand in common, the other one's distance from it orders differences, and its size
// orders sums and products.
void OpaqueMagnitudes::state_monotonicity(const Use& first, const Use& second) {
  for (const unsigned i : {0, 1}) {
    for (const unsigned j : {0, 1}) {
      const TermBits& shared = first.operands[i];
      if (shared.id() != second.operands[j].id()) continue;
      const TermBits& near = first.operands[1 - i];
      const TermBits& far = second.operands[1 - j];
      TermBits is_ordered = at_most(near, far);
      if (first.function == FAdd) {
        const TermBits is_between = select(shared < far, at_most(shared, near) & is_ordered,
                                           at_most(far, near) & at_most(near, shared));
        is_ordered = select(first.operands[2], second.operands[2] & is_between,
                            ~second.operands[2] & is_ordered);
      }
      state(is_ordered & (shared < infinity(shared)) & (near < infinity(shared)) &
                (far < infinity(shared)),
            at_most(first.results[0], second.results[0]));
    }
  }
}

void OpaqueMagnitudes::state(const TermBits& premise, const TermBits& conclusion) {
  laws_.push_back(~premise | conclusion);
}

}  // namespace surefold
