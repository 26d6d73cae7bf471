#include "prove/bits/blaster.hpp"

#include <bit>
#include <stdexcept>

namespace surefold {
namespace {

using enum Primitive;

// A shift count that depends on more variables than this is computed from data, such as by a scan.
constexpr std::size_t kMostCountVariables = 24;

Bits reversed(Bits a) {
  std::ranges::reverse(a);
  return a;
}

std::size_t trailing_zeros(const Bits& a) {
  return std::ranges::find_if(a, [](Bit bit) { return bit != kZero; }) - a.begin();
}

Bits with_sign_flipped(Bits a) {
  a.back() = flip(a.back());
  return a;
}

}  // namespace

Blaster::Blaster(const TermArena& arena, TermId claim, CostlyOperations costly)
    : arena_(arena),
      claim_(claim),
      costly_(costly),
      terms_(arena.reachable({&claim, 1})),
      bits_(arena.size()) {
  for (const TermId id : terms_) bits_[id] = blast(arena[id]);
}

Bits Blaster::blast(const Term& term) {
  const auto operand = [&](unsigned i) -> const Bits& {
    return bits_[i < term.arity ? term.operands[i] : kFalse];
  };
  const Bits& a = operand(0);
  const Bits& b = operand(1);
  switch (term.primitive) {
    case Input: return arithmetic_.variables(term.width);
    case Constant: return constant_bits(term.value, term.width);
    case Add: return arithmetic_.add(a, b);
    case Sub: return arithmetic_.subtract(a, b);
    case Mul: return multiply(a, b);
    case UMulHigh: return multiply_high(a, b, false);
    case SMulHigh: return multiply_high(a, b, true);
    case UDiv: return divide(a, b, false).quotient;
    case URem: return divide(a, b, false).remainder;
    case SDiv: return divide(a, b, true).quotient;
    case SRem: return divide(a, b, true).remainder;
    case And: return arithmetic_.bitwise(GateKind::And, a, b);
    case Or: return inverted(arithmetic_.bitwise(GateKind::And, inverted(a), inverted(b)));
    case Xor: return arithmetic_.bitwise(GateKind::Xor, a, b);
    case Not: return inverted(a);
    case Shl: return reversed(arithmetic_.shift_right(reversed(a), b, kZero));
    case LShr: return arithmetic_.shift_right(a, b, kZero);
    case AShr: return arithmetic_.shift_right(a, b, a.back());
    case Popcount: return arithmetic_.popcount(a);
    case Clz: return arithmetic_.trailing_zeros(reversed(a));
    case Ctz: return arithmetic_.trailing_zeros(a);
    case Reverse: return reversed(a);
    case Eq: return {arithmetic_.equal(a, b)};
    case Ult: return {arithmetic_.less(a, b)};
    case Slt: return {arithmetic_.less(with_sign_flipped(a), with_sign_flipped(b))};
    case Select: return arithmetic_.select(a[0], b, operand(2));
    case Zext:
    case Trunc: return resized(a, term.width);
    case Sext: return resized(a, term.width, a.back());
    default: throw std::logic_error("a float primitive was not lowered");
  }
}

Bits Blaster::multiply(const Bits& a, const Bits& b) {
  // A factor with one unknown bit, such as a boolean or a sign, is one of two constants.
  for (const auto& [factor, other] : {std::pair(&a, &b), std::pair(&b, &a)}) {
    const Bit unknown = std::ranges::max(*factor) & ~kOne;
    const auto with_unknown = [&, factor = factor](Bit value) {
      Bits bits = *factor;
      for (Bit& bit : bits)
        bit = node_of(bit) == node_of(unknown) && bit > kOne ? (bit & 1) ^ value : bit;
      return bits;
    };
    if (is_constant(with_unknown(kZero))) {
      return arithmetic_.select(unknown, arithmetic_.multiply(*other, with_unknown(kOne)),
                                arithmetic_.multiply(*other, with_unknown(kZero)));
    }
  }
  if (costly_ == CostlyOperations::Exact) return arithmetic_.multiply(a, b);
  // The factors' trailing zeros are the product's.
  Bits product = opaque_.multiply(a, b);
  std::fill_n(product.begin(), std::min(a.size(), trailing_zeros(a) + trailing_zeros(b)), kZero);
  return product;
}

Bits Blaster::multiply_high(const Bits& a, const Bits& b, bool is_signed) {
  const auto doubled = [&](const Bits& word) {
    return resized(word, 2 * word.size(), is_signed ? word.back() : kZero);
  };
  const Bits product = multiply(doubled(a), doubled(b));
  return {product.begin() + a.size(), product.end()};
}

Division Blaster::divide(const Bits& a, const Bits& b, bool is_signed) {
  if (!is_signed) {
    return costly_ == CostlyOperations::Exact || is_constant(b) ? arithmetic_.divide(a, b)
                                                                : opaque_.divide(a, b);
  }
  // The magnitude of a sign-extended word is no longer than the word was.
  const auto magnitude = [&](Bits word) {
    while (word.size() > 1 && word[word.size() - 2] == word.back()) word.pop_back();
    return resized(arithmetic_.negate_if(word.back(), word), a.size());
  };
  const Division of_magnitudes = divide(magnitude(a), magnitude(b), false);
  return {arithmetic_.negate_if(circuit_.differ(a.back(), b.back()), of_magnitudes.quotient),
          arithmetic_.negate_if(a.back(), of_magnitudes.remainder)};
}

std::vector<std::pair<TermId, Wide>> Blaster::settled_operands() const {
  std::vector<std::pair<TermId, Wide>> settled;
  for (const TermId id : terms_) {
    const Term term = arena_[id];
    if (!is_shift(term.primitive) && !is_product_or_quotient(term.primitive)) continue;
    for (const TermId operand : term.arguments()) {
      if (!is_constant(bits_[operand]) || arena_.constant_value(operand)) continue;
      Wide& value = settled.emplace_back(operand, 0).second;
      for (const Bit bit : reversed(bits_[operand])) value = value << 1 | bit;
    }
  }
  return settled;
}

std::vector<std::uint32_t> Blaster::count_variables(const Term& shift) const {
  std::vector<std::uint32_t> variables =
      circuit_.support(resized(bits_[shift.operands[1]], std::bit_width(shift.width - 1U)));
  if (variables.size() > kMostCountVariables) variables.clear();
  return variables;
}

// Booleans and shift counts steer the data, so they come first. The words follow interleaved, high
// bits first, which lets the sum bits of an adder share the diagram of its carries.
std::vector<std::uint32_t> Blaster::variable_order() const {
  constexpr int kSteering = 2 * kMaxWidth;
  std::vector<int> rank(circuit_.size());
  const auto rank_by_position = [&](const Bits& word) {
    for (std::size_t i = word.size(); i-- > 0;) rank[node_of(word[i])] = static_cast<int>(i);
    if (word.size() == 1) rank[node_of(word[0])] = 2 * kSteering;
  };
  for (const TermId input : arena_.inputs()) rank_by_position(bits_[input]);
  for (const Bits& word : opaque_.results()) rank_by_position(word);

  for (const TermId id : terms_) {
    const Term term = arena_[id];
    if (!is_shift(term.primitive)) continue;
    for (const std::uint32_t node : count_variables(term)) {
      if (rank[node] < kSteering) rank[node] += kSteering;
    }
  }

  std::vector<std::uint32_t> order;
  for (std::uint32_t node = 1; node < circuit_.size(); ++node) {
    if (circuit_.is_variable(node)) order.push_back(node);
  }
  std::ranges::stable_sort(order, [&](auto a, auto b) { return rank[a] > rank[b]; });
  return order;
}

std::vector<Wide> Blaster::model(const std::vector<bool>& values) const {
  std::vector<Wide> model;
  for (const TermId input : arena_.inputs()) {
    Wide& value = model.emplace_back();
    for (const Bit bit : reversed(bits_[input]))
      value = value << 1 | (values[node_of(bit)] ? 1 : 0);
  }
  return model;
}

}  // namespace surefold
