#include "prove/bits/opaque.hpp"

namespace surefold {
namespace {

// Congruence is quadratic, so it relates each application to this many earlier ones at most.
constexpr std::size_t kMostNeighbours = 8;

std::size_t length_without_zeros(const Bits& a) {
  std::size_t length = a.size();
  while (length > 0 && a[length - 1] == kZero) --length;
  return length;
}

std::size_t length_with_one_sign(const Bits& a) {
  std::size_t length = a.size();
  while (length > 1 && a[length - 2] == a.back()) --length;
  return length;
}

Bits without_top_zeros(const Bits& a) {
  return resized(a, std::max<std::size_t>(1, length_without_zeros(a)));
}

}  // namespace

// Bit i of a product depends only on bits 0 to i of its operands, so it is named by those, and
// products of different widths share their low bits. Above the operands' joint length it only
// repeats the sign.
Bits OpaqueArithmetic::multiply(const Bits& a, const Bits& b) {
  if (b < a) return multiply(b, a);
  const std::size_t unsigned_length = length_without_zeros(a) + length_without_zeros(b);
  const bool is_unsigned = a.back() == kZero && b.back() == kZero;
  const std::size_t length = std::min(
      a.size(), is_unsigned ? unsigned_length : length_with_one_sign(a) + length_with_one_sign(b));
  Bits result;
  bool is_new = false;
  for (std::size_t i = 0; i < length; ++i) {
    const auto [entry, inserted] =
        product_bits_.try_emplace({result.empty() ? kZero : result.back(), a[i], b[i]});
    if (inserted) entry->second = circuit_.variable();
    is_new = inserted;
    result.push_back(entry->second);
  }
  result.resize(a.size(), is_unsigned ? kZero : result.back());
  if (is_new) products_.push_back({a, b, result});
  return result;
}

// Leading zeros do not change a division, except for the all-ones quotient by zero.
Division OpaqueArithmetic::divide(const Bits& a, const Bits& b) {
  const Bits dividend = without_top_zeros(a);
  const Bits divisor = without_top_zeros(b);
  auto known = std::ranges::find_if(divisions_, [&](const Quotient& division) {
    return division.a == dividend && division.b == divisor;
  });
  if (known == divisions_.end()) {
    const Division fresh{arithmetic_.variables(dividend.size()),
                         arithmetic_.variables(std::min(dividend.size(), divisor.size()))};
    known = divisions_.insert(known, {dividend, divisor, fresh});
  }
  const Bit has_divisor = arithmetic_.any(b);
  return {arithmetic_.select(has_divisor, resized(known->result.quotient, a.size()),
                             Bits(a.size(), kOne)),
          arithmetic_.select(has_divisor, resized(known->result.remainder, a.size()), a)};
}

Bit OpaqueArithmetic::bounds() {
  Bit all = kOne;
  for (const auto& [a, b, result] : products_) {
    const std::size_t a_length = length_without_zeros(a);
    const std::size_t b_length = length_without_zeros(b);
    if (a_length + b_length > std::min<std::size_t>(a.size(), kMaxWidth)) continue;
    const Bits largest = constant_bits(ones(a_length) * ones(b_length), a.size());
    all = circuit_.both(all, flip(arithmetic_.less(largest, result)));
  }
  return all;
}

Bit OpaqueArithmetic::laws() {
  Bit all = kOne;
  const auto add_laws = [&](const auto& applications) {
    for (std::size_t i = 0; i < applications.size(); ++i) {
      all = circuit_.both(all, laws_of(applications[i]));
      for (std::size_t j = i - std::min(i, kMostNeighbours); j < i; ++j) {
        all = circuit_.both(all, congruence(applications[j], applications[i]));
      }
    }
  };
  add_laws(products_);
  add_laws(divisions_);
  return all;
}

std::vector<Bits> OpaqueArithmetic::results() const {
  std::vector<Bits> words;
  words.reserve(products_.size() + 2 * divisions_.size());
  for (const Product& product : products_) words.push_back(product.result);
  for (const Quotient& division : divisions_) {
    words.insert(words.end(), {division.result.quotient, division.result.remainder});
  }
  return words;
}

Bit OpaqueArithmetic::laws_of(const Product& product) {
  const auto law_of_operand = [&](const Bits& a, const Bits& b) {
    const Bit is_zero_or_one = flip(arithmetic_.any(Bits(a.begin() + 1, a.end())));
    const Bits simple = arithmetic_.select(a[0], b, Bits(b.size(), kZero));
    return circuit_.implies(is_zero_or_one, arithmetic_.equal(product.result, simple));
  };
  return circuit_.both(law_of_operand(product.a, product.b), law_of_operand(product.b, product.a));
}

// The fresh variables of a division are read only where the divisor is not zero.
Bit OpaqueArithmetic::laws_of(const Quotient& division) {
  const std::size_t width = std::max(division.a.size(), division.b.size());
  const Bits a = resized(division.a, width);
  const Bits b = resized(division.b, width);
  const Bits quotient = resized(division.result.quotient, width);
  const Bits remainder = resized(division.result.remainder, width);
  const Bit is_small = arithmetic_.less(a, b);
  const Bit is_by_one = arithmetic_.equal(b, constant_bits(1, width));
  const Bits half = resized(Bits(a.begin() + 1, a.end()), width);
  const Bits facts = {
      arithmetic_.less(remainder, b),
      flip(arithmetic_.less(a, remainder)),
      circuit_.differ(is_small, arithmetic_.any(quotient)),
      circuit_.implies(is_small, arithmetic_.equal(remainder, a)),
      circuit_.choose(is_by_one, arithmetic_.equal(quotient, a),
                      flip(arithmetic_.less(half, quotient))),
      circuit_.differ(arithmetic_.less(half, b),
                      arithmetic_.any(Bits(quotient.begin() + 1, quotient.end()))),
      circuit_.implies(arithmetic_.equal(a, b), flip(arithmetic_.any(remainder))),
  };
  return circuit_.implies(arithmetic_.any(b), flip(arithmetic_.any(inverted(facts))));
}

Bit OpaqueArithmetic::congruence(const Product& first, const Product& second) {
  const std::size_t width = std::min(first.a.size(), second.a.size());
  const auto same = [&](const Bits& a, const Bits& b) {
    return arithmetic_.equal(resized(a, width), resized(b, width));
  };
  const Bit same_operands =
      circuit_.either(circuit_.both(same(first.a, second.a), same(first.b, second.b)),
                      circuit_.both(same(first.a, second.b), same(first.b, second.a)));
  return circuit_.implies(same_operands, same(first.result, second.result));
}

Bit OpaqueArithmetic::congruence(const Quotient& first, const Quotient& second) {
  return circuit_.implies(
      circuit_.both(equal_extended(first.a, second.a), equal_extended(first.b, second.b)),
      circuit_.both(equal_extended(first.result.quotient, second.result.quotient),
                    equal_extended(first.result.remainder, second.result.remainder)));
}

Bit OpaqueArithmetic::equal_extended(const Bits& a, const Bits& b) {
  const std::size_t width = std::max(a.size(), b.size());
  return arithmetic_.equal(resized(a, width), resized(b, width));
}

}  // namespace surefold
