// The float primitives on numbers.
#pragma once

#include "float_operations.hpp"

namespace surefold {
namespace detail {

// The `Bits` of the float operations, as a number. Comparisons give one bit.
class Number {
 public:
  Number(unsigned width, Wide value) : value_(value & ones(width)), width_(width) {}

  Wide value() const { return value_; }
  unsigned width() const { return width_; }

  static Number constant(unsigned width, Wide value) { return {width, value}; }
  Number like(Wide value) const { return {width_, value}; }
  Number resize(unsigned width) const { return {width, value_}; }
  Number is(Wide value) const { return {1, value_ == value}; }

  Number operator~() const { return like(~value_); }
  Number operator+(const Number& b) const { return like(value_ + b.value_); }
  Number operator-(const Number& b) const { return like(value_ - b.value_); }
  Number operator*(const Number& b) const { return like(value_ * b.value_); }
  Number operator/(const Number& b) const { return like(quotient(value_, b.value_, width_)); }
  Number operator%(const Number& b) const { return like(remainder_of(value_, b.value_)); }
  Number operator&(const Number& b) const { return like(value_ & b.value_); }
  Number operator|(const Number& b) const { return like(value_ | b.value_); }
  Number operator^(const Number& b) const { return like(value_ ^ b.value_); }
  Number operator<<(Wide count) const { return like(count < width_ ? value_ << count : 0); }
  Number operator>>(Wide count) const { return like(count < width_ ? value_ >> count : 0); }
  Number operator<<(const Number& count) const { return *this << count.value_; }
  Number operator>>(const Number& count) const { return *this >> count.value_; }
  Number operator==(const Number& b) const { return is(b.value_); }
  Number operator<(const Number& b) const { return {1, value_ < b.value_}; }

  friend Number signed_less(const Number& a, const Number& b) {
    const Number sign = a.like(1) << (a.width_ - 1);
    return (a ^ sign) < (b ^ sign);
  }
  friend Number leading_zeros(const Number& a) { return a.like(a.width_ - bit_length(a.value_)); }
  friend Number select(const Number& condition, const Number& a, const Number& b) {
    return condition.value_ != 0 ? a : b;
  }

 private:
  Wide value_;
  unsigned width_;
};

}  // namespace detail

template <class Word, class Number = detail::Number>
[[gnu::noinline]] Word evaluate_float(Primitive primitive, unsigned width, unsigned operand_width,
                                      Word a, Word b, Word c) {
  ExactMagnitudes<Number> magnitudes;
  return static_cast<Word>(
      FloatOperations<Number, ExactMagnitudes<Number>>(magnitudes)
          .apply(primitive, width, {operand_width, a}, {operand_width, b}, {operand_width, c})
          .value());
}

}  // namespace surefold
