// The primitives on numbers.
#pragma once

#include <cstdint>

#include "float_evaluation.hpp"
#include "primitive.hpp"

namespace surefold {

namespace detail {

template <class Word>
constexpr Word negate_if(bool negate, Word value, unsigned width) {
  return (negate ? ~value + 1 : value) & ones<Word>(width);
}

template <class Word>
constexpr Word magnitude(Word value, unsigned width) {
  return negate_if(sign_of(value, width), value, width);
}

}  // namespace detail

// `width` is the result's and `operand_width` the first operand's. `Word` is unsigned, of 32, 64
// or 128 bits. Always inlined, so that a call with a constant primitive leaves only its own case.
template <class Word>
[[gnu::always_inline]] constexpr Word evaluate(Primitive primitive, unsigned width,
                                               unsigned operand_width, Word a, Word b = 0,
                                               Word c = 0) {
  using detail::magnitude;
  using Long = decltype(a + std::uint64_t{});
  const Word mask = ones<Word>(width);
  switch (primitive) {
    case Primitive::Input:
    case Primitive::Constant:
    case Primitive::Zext: return a;
    case Primitive::Add: return (a + b) & mask;
    case Primitive::Sub: return (a - b) & mask;
    case Primitive::Mul: return (a * b) & mask;
    case Primitive::UMulHigh: return static_cast<Word>(high_product(Long{a}, Long{b}, width));
    case Primitive::SMulHigh:
      return (static_cast<Word>(high_product(Long{a}, Long{b}, width)) -
              (sign_of(a, width) ? b : 0) - (sign_of(b, width) ? a : 0)) &
             mask;
    case Primitive::UDiv: return quotient(a, b, width);
    case Primitive::URem: return remainder_of(a, b);
    case Primitive::SDiv:
      return detail::negate_if(sign_of(a ^ b, width),
                               quotient(magnitude(a, width), magnitude(b, width), width), width);
    case Primitive::SRem:
      return detail::negate_if(sign_of(a, width),
                               remainder_of(magnitude(a, width), magnitude(b, width)), width);
    case Primitive::And: return a & b;
    case Primitive::Or: return a | b;
    case Primitive::Xor: return a ^ b;
    case Primitive::Not: return a ^ mask;
    case Primitive::Shl: return b < width ? (a << b) & mask : 0;
    case Primitive::LShr: return b < width ? a >> b : 0;
    case Primitive::AShr: {
      const Word fill = sign_of(a, width) ? mask : 0;
      return b < width ? ((a ^ fill) >> b) ^ fill : fill;
    }
    case Primitive::Popcount: return count_ones(Long{a});
    case Primitive::Clz: return width - bit_length(Long{a});
    case Primitive::Ctz: return trailing_zeros(Long{a}, width);
    case Primitive::Reverse:
      return static_cast<Word>(reverse_word(Long{a}) >> (kWordBits<Long> - width));
    case Primitive::Eq: return a == b;
    case Primitive::Ult: return a < b;
    case Primitive::Slt: {
      const Word sign = Word{1} << (operand_width - 1);
      return (a ^ sign) < (b ^ sign);
    }
    case Primitive::Select: return a != 0 ? b : c;
    case Primitive::Sext: return sign_extend(a, operand_width) & mask;
    case Primitive::Trunc: return a & mask;
    default: return evaluate_float<Word>(primitive, width, operand_width, a, b, c);
  }
}

}  // namespace surefold
