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
  const TermBits sum = apply(FAdd, {x, y, subtract});
  const TermBits larger = select(x < y, y, x);
  state((x < infinity(x)) & (y < infinity(x)),
        select(subtract, at_most(sum, larger) & ~(sum.is(0) ^ (x == y)), at_most(larger, sum)));
  return select(x.is(0), y, select(y.is(0), x, sum));
}

TermBits OpaqueMagnitudes::multiply(TermBits x, TermBits y) {
  if (are_constants({x, y})) return ExactMagnitudes<TermBits>::multiply(x, y);
  put_in_order(x, y);
  const TermBits product = apply(FMul, {x, y});
  for (const auto& [factor, other] : {std::pair(x, y), std::pair(y, x)}) {
    state((x < infinity(x)) & (y < infinity(x)),
          select(factor < one(x), at_most(product, other), at_most(other, product)));
  }
  return select(x == one(x), y, select(y == one(x), x, product));
}

FusedMagnitude<TermBits> OpaqueMagnitudes::fuse(TermBits x, TermBits y, const TermBits& z,
                                                const TermBits& subtract) {
  put_in_order(x, y);
  const unsigned width = x.width();
  const TermBits bits = apply(FFma, {x, y, z, subtract}, 2);
  FusedMagnitude<TermBits> fused{bits.resize(width), subtract & (bits >> width).resize(1),
                                 subtract & (bits >> (width + 1)).resize(1)};
  state((x < infinity(x)) & (y < infinity(x)) & (z < infinity(x)) & ~x.is(0) & ~y.is(0),
        select(subtract, ~fused.is_negative | at_most(fused.magnitude, z),
               at_most(z, fused.magnitude)));

  const auto unless = [&](const TermBits& condition, const auto& simpler) {
    if (condition.id() == kFalse) return;
    const FusedMagnitude<TermBits> other = simpler();
    fused = {select(condition, other.magnitude, fused.magnitude),
             select(condition, other.is_negative, fused.is_negative),
             select(condition, other.cancels, fused.cancels)};
  };
  for (const auto& factors : {std::pair(x, y), std::pair(y, x)}) {
    if (!are_constants({factors.first})) continue;
    const TermBits other = factors.second;
    unless(factors.first == one(x), [&] {
      return FusedMagnitude<TermBits>{add(other, z, subtract), subtract & (other < z),
                                      subtract & (other == z)};
    });
  }
  unless(z.is(0), [&] {
    return FusedMagnitude<TermBits>{multiply(x, y), subtract.like(0), subtract.like(0)};
  });
  return fused;
}

TermBits OpaqueMagnitudes::divide(const TermBits& x, const TermBits& y) {
  const TermBits quotient = apply(FDiv, {x, y});
  state((x < infinity(x)) & (y < infinity(x)) & ~y.is(0),
        select(y < one(x), at_most(x, quotient), at_most(quotient, x)));
  return select(y == one(x), x, select(x == y, one(x), quotient));
}

TermBits OpaqueMagnitudes::root(const TermBits& x) {
  const TermBits result = apply(FSqrt, {x});
  const auto is_between = [&](const TermBits& low, const TermBits& high) {
    return at_most(low, result) & at_most(result, high);
  };
  state(x < infinity(x), select(x < one(x), is_between(x, one(x)), is_between(one(x), x)));
  return result;
}

TermBits OpaqueMagnitudes::apply(Primitive function, const std::vector<TermBits>& operands,
                                 unsigned flags) {
  const TermBits& first = operands[0];
  std::vector<const Use*> related;
  for (const Use& use : uses_) {
    if (use.function != function || use.operands[0].width() != first.width()) continue;
    if (std::ranges::equal(use.operands, operands, {}, &TermBits::id, &TermBits::id))
      return use.result;
    related.push_back(&use);
  }
  const TermBits result = first.fresh(first.width() + flags);
  laws_.push_back(at_most(result.resize(first.width()), infinity(first)));
  if (related.size() >= kMostRelatedUses) related.clear();
  for (const Use* use : related) {
    state(all_equal(use->operands, operands), use->result == result);
    if (!info(function).commutative) continue;
    std::vector<TermBits> swapped = operands;
    std::swap(swapped[0], swapped[1]);
    state(all_equal(use->operands, swapped), use->result == result);
  }
  uses_.push_back({function, operands, result});
  return result;
}

void OpaqueMagnitudes::state(const TermBits& premise, const TermBits& conclusion) {
  laws_.push_back(~premise | conclusion);
}

}  // namespace surefold
