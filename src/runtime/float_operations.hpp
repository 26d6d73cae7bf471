// The float primitives: signs, zeros, infinities and NaNs, around arithmetic on finite magnitudes.
// A NaN that they make is the positive quiet one with no payload.
#pragma once

#include "float_magnitudes.hpp"
#include "primitive.hpp"

namespace surefold {

template <class Bits, class Magnitudes>
class FloatOperations {
 public:
  explicit FloatOperations(Magnitudes& magnitudes) : magnitudes_(magnitudes) {}

  // `width` is the result's.
  Bits apply(Primitive primitive, unsigned width, const Bits& a, const Bits& b, const Bits& c) {
    switch (primitive) {
      case Primitive::FNeg: return a ^ a.like(FloatFormat{width}.sign());
      case Primitive::FAbs: return a & a.like(FloatFormat{width}.sign() - 1);
      case Primitive::FMin: return extreme(a, b, precedes(b, a));
      case Primitive::FMax: return extreme(a, b, precedes(a, b));
      case Primitive::FEq: return ~is_nan(a) & (same_bits(a, b) | both_zero(a, b));
      case Primitive::FLt: return ~is_nan(a) & ~is_nan(b) & ~both_zero(a, b) & precedes(a, b);
      case Primitive::FAdd: return add(a, b);
      case Primitive::FMul: return multiply(a, b);
      case Primitive::FDiv: return divide(a, b);
      case Primitive::FFma: return fuse(a, b, c);
      case Primitive::FSqrt: return root(a);
      case Primitive::FFloor: return round_by_direction(a, sign(a));
      case Primitive::FCeil: return round_by_direction(a, ~sign(a));
      case Primitive::FTrunc: return round_by_direction(a, a.constant(1, 0));
      case Primitive::FNearest: return round_to_nearest(a);
      case Primitive::FConvert: return convert(a, {width}, Rounding::NearestEven);
      case Primitive::FConvertToZero: return convert(a, {width}, Rounding::TowardZero);
      case Primitive::SIntToF: return from_integer(a, sign(a), {width});
      case Primitive::UIntToF: return from_integer(a, a.constant(1, 0), {width});
      case Primitive::FToSInt: return to_integer(a, width, true);
      default: return to_integer(a, width, false);
    }
  }

  static Bits same_bits(const Bits& a, const Bits& b) {
    return ~(sign(a) ^ sign(b)) & (magnitude(a) == magnitude(b));
  }

 private:
  using Exact = ExactMagnitudes<Bits>;

  static FloatFormat format_of(const Bits& a) { return {a.width()}; }
  static Bits sign(const Bits& a) { return (a >> (a.width() - 1)).resize(1); }
  static Bits magnitude(const Bits& a) { return a.resize(a.width() - 1); }
  static Bits infinity(const Bits& a) { return magnitude(a).like(format_of(a).infinity()); }
  static Bits is_nan(const Bits& a) { return infinity(a) < magnitude(a); }
  static Bits is_infinite(const Bits& a) { return magnitude(a) == infinity(a); }
  static Bits is_zero(const Bits& a) { return magnitude(a).is(0); }
  static Bits both_zero(const Bits& a, const Bits& b) { return is_zero(a) & is_zero(b); }

  static Bits pack(const Bits& invalid, const Bits& negative, const Bits& size) {
    const FloatFormat format{size.width() + 1};
    return select(invalid, size.like(format.nan()), size).resize(format.width) |
           (~invalid & negative).resize(format.width) << size.width();
  }

  // The order of numbers, with -0.0 below 0.0.
  static Bits precedes(const Bits& a, const Bits& b) {
    return select(sign(a), ~sign(b) | (magnitude(b) < magnitude(a)),
                  ~sign(b) & (magnitude(a) < magnitude(b)));
  }

  static Bits extreme(const Bits& a, const Bits& b, const Bits& prefer_second) {
    return select(is_nan(a), select(is_nan(b), a.like(format_of(a).nan()), b),
                  select(~is_nan(b) & prefer_second, b, a));
  }

  Bits add(const Bits& a, const Bits& b) {
    const Bits subtract = sign(a) ^ sign(b);
    const Bits cancels = subtract & (magnitude(a) == magnitude(b));
    return pack(is_nan(a) | is_nan(b) | (cancels & is_infinite(a)),
                ~cancels & select(magnitude(a) < magnitude(b), sign(b), sign(a)),
                select(is_infinite(a) | is_infinite(b), infinity(a),
                       magnitudes_.add(magnitude(a), magnitude(b), subtract)));
  }

  static Bits product_is_nan(const Bits& a, const Bits& b) {
    return is_nan(a) | is_nan(b) | (is_infinite(a) & is_zero(b)) | (is_zero(a) & is_infinite(b));
  }

  static Bits unless_extreme(const Bits& infinite, const Bits& zero, const Bits& size) {
    return select(infinite, size.like(FloatFormat{size.width() + 1}.infinity()),
                  select(zero, size.like(0), size));
  }

  Bits multiply(const Bits& a, const Bits& b) {
    return pack(product_is_nan(a, b), sign(a) ^ sign(b),
                unless_extreme(is_infinite(a) | is_infinite(b), is_zero(a) | is_zero(b),
                               magnitudes_.multiply(magnitude(a), magnitude(b))));
  }

  Bits divide(const Bits& a, const Bits& b) {
    return pack(is_nan(a) | is_nan(b) | both_zero(a, b) | (is_infinite(a) & is_infinite(b)),
                sign(a) ^ sign(b),
                unless_extreme(is_infinite(a) | is_zero(b), is_zero(a) | is_infinite(b),
                               magnitudes_.divide(magnitude(a), magnitude(b))));
  }

  Bits fuse(const Bits& a, const Bits& b, const Bits& c) {
    const Bits negative = sign(a) ^ sign(b);
    const Bits subtract = negative ^ sign(c);
    const Bits infinite = is_infinite(a) | is_infinite(b);
    const Bits gives_addend = is_zero(a) | is_zero(b) | is_infinite(c);
    const FusedMagnitude<Bits> fused =
        magnitudes_.fuse(magnitude(a), magnitude(b), magnitude(c), subtract);
    return pack(product_is_nan(a, b) | is_nan(c) | (infinite & is_infinite(c) & subtract),
                select(infinite, negative,
                       select(gives_addend, sign(c) & ~(subtract & is_zero(c)),
                              ~fused.cancels & (negative ^ fused.is_negative))),
                select(infinite, infinity(a), select(gives_addend, magnitude(c), fused.magnitude)));
  }

  Bits root(const Bits& a) {
    return pack(is_nan(a) | (sign(a) & ~is_zero(a)), sign(a),
                unless_extreme(is_infinite(a), is_zero(a), magnitudes_.root(magnitude(a))));
  }

  // `whole` is the result for a magnitude of 1.0 or more.
  static Bits round_to_whole(const Bits& a, const Bits& whole, const Bits& reaches_one) {
    const Bits one = whole.like(format_of(a).power_of_two(0));
    return pack(is_nan(a), sign(a),
                select(magnitude(a) < one, select(reaches_one, one, one.like(0)), whole));
  }

  Bits round_by_direction(const Bits& a, const Bits& away) {
    return round_to_whole(a, magnitudes_.to_whole(magnitude(a), away), away & ~is_zero(a));
  }

  static Bits round_to_nearest(const Bits& a) {
    const Bits half = magnitude(a).like(format_of(a).power_of_two(-1));
    return round_to_whole(a, Exact::to_nearest_whole(magnitude(a)), half < magnitude(a));
  }

  static Bits convert(const Bits& a, FloatFormat to, Rounding rounding) {
    const Bits size = Exact::convert(magnitude(a), to, rounding);
    return pack(is_nan(a), sign(a), select(is_infinite(a), size.like(to.infinity()), size));
  }

  static Bits from_integer(const Bits& a, const Bits& negative, FloatFormat to) {
    return pack(a.constant(1, 0), negative,
                Exact::from_integer(select(negative, a.like(0) - a, a), to));
  }

  // Saturates, and gives 0 for NaN.
  static Bits to_integer(const Bits& a, unsigned width, bool is_signed) {
    const FloatFormat format = format_of(a);
    const unsigned digits = is_signed ? width - 1 : width;
    const Wide limit =
        digits > format.bias() ? format.infinity() : format.power_of_two(static_cast<int>(digits));
    const Bits size = Exact::to_integer(magnitude(a), width);
    const Bits zero = size.like(0);
    const Bits fits = magnitude(a) < magnitude(a).like(limit);
    const Bits below_zero = is_signed ? select(fits, zero - size, size.like(~ones(digits))) : zero;
    return select(is_nan(a), zero,
                  select(sign(a), below_zero, select(fits, size, size.like(ones(digits)))));
  }

  Magnitudes& magnitudes_;
};

}  // namespace surefold
