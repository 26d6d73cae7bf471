// IEEE 754 arithmetic on the magnitudes of finite numbers, in integer steps alone, so that the
// host's rounding, flush and fast-math modes cannot reach it. It has no branches on values: `Bits`
// is a word of any width that is either a number or a term, and so the same text evaluates a
// primitive and gives the prover its circuit.
//
// Each operation works out its result exactly, but for a lowest "sticky" bit that says whether
// anything was cut off below, and hands it to `round`.
#pragma once

#include <algorithm>

#include "word.hpp"

namespace surefold {

struct FloatFormat {
  unsigned width;  // 16, 32 or 64

  constexpr unsigned fraction_bits() const { return width == 16 ? 10 : width == 32 ? 23 : 52; }
  constexpr unsigned exponent_bits() const { return width - 1 - fraction_bits(); }
  constexpr unsigned bias() const { return (1U << (exponent_bits() - 1)) - 1; }
  constexpr Wide power_of_two(int exponent) const {
    return Wide{bias() + static_cast<unsigned>(exponent)} << fraction_bits();
  }
  constexpr Wide infinity() const { return ones(exponent_bits()) << fraction_bits(); }
  constexpr Wide nan() const { return infinity() | Wide{1} << (fraction_bits() - 1); }
  constexpr Wide sign() const { return Wide{1} << (width - 1); }
};

constexpr bool is_float_width(unsigned width) { return width == 16 || width == 32 || width == 64; }

enum class Rounding { NearestEven, TowardZero };

// Of `x * y + z` or `x * y - z`.
template <class Bits>
struct FusedMagnitude {
  Bits magnitude;
  Bits is_negative;
  Bits cancels;  // is zero even before rounding
};

// A magnitude is a float's pattern without its sign bit.
template <class Bits>
class ExactMagnitudes {
 public:
  static Bits add(const Bits& x, const Bits& y, const Bits& subtract) {
    const Bits swap = x < y;
    return round(sum(unpack(select(swap, y, x)), unpack(select(swap, x, y)), subtract),
                 format_of(x));
  }

  static Bits multiply(const Bits& x, const Bits& y) { return round(product(x, y), format_of(x)); }

  static FusedMagnitude<Bits> fuse(const Bits& x, const Bits& y, const Bits& z,
                                   const Bits& subtract) {
    const Scaled p = normalize(product(x, y));
    const Scaled q = normalize(pad(unpack(z), p.digits.width()));
    const Bits swap = ~z.is(0) & select(p.exponent == q.exponent, p.digits < q.digits,
                                        signed_less(p.exponent, q.exponent));
    const Scaled total = sum(pick(swap, q, p), pick(swap, p, q), subtract);
    return {round(total, format_of(x)), swap & subtract, total.digits.is(0)};
  }

  static Bits divide(const Bits& x, const Bits& y) {
    const FloatFormat format = format_of(x);
    const Scaled a = normalize(unpack(x));
    const Scaled b = normalize(unpack(y));
    const unsigned length = format.fraction_bits() + 4;
    const Bits dividend = pad(a, a.digits.width() + length - 1).digits;
    const Bits divisor = b.digits.resize(dividend.width());
    const Bits digits =
        (dividend / divisor).resize(length) | (~(dividend % divisor).is(0)).resize(length);
    return round({a.exponent - b.exponent + a.exponent.like(format.bias()), digits}, format);
  }

  static Bits root(const Bits& x) {
    const FloatFormat format = format_of(x);
    const Scaled a = normalize(unpack(x));
    const Bits twice_exponent = a.exponent + a.exponent.like(format.bias());
    const unsigned length = format.fraction_bits() + 3;
    Bits rest = a.digits.resize(2 * length)
                << (length + 1) << twice_exponent.resize(1).resize(2 * length);
    Bits digits = rest.like(0);
    for (unsigned place = length; place-- > 0;) {
      const Bits trial = digits << (place + 1) | rest.like(Wide{1} << 2 * place);
      const Bits fits = ~(rest < trial);
      rest = select(fits, rest - trial, rest);
      digits = digits | fits.resize(2 * length) << place;
    }
    return round({twice_exponent >> 1, digits.resize(length) | (~rest.is(0)).resize(length)},
                 format);
  }

  // These two are for 1.0 and more, infinity included.
  static Bits to_whole(const Bits& x, const Bits& away_from_zero) {
    const Bits mask = fraction_mask(x);
    return (x + select(away_from_zero, mask, mask.like(0))) & ~mask;
  }

  static Bits to_nearest_whole(const Bits& x) {
    const Bits mask = fraction_mask(x);
    const Bits is_odd = ~(x & (mask << 1) & ~mask).is(0);
    return (x + (mask >> 1) + is_odd.resize(x.width())) & ~mask;
  }

  static Bits convert(const Bits& x, FloatFormat to, Rounding rounding) {
    const Scaled a = unpack(x);
    return round({a.exponent + a.exponent.like(Wide{to.bias()} - format_of(x).bias()), a.digits},
                 to, rounding);
  }

  static Bits from_integer(const Bits& integer, FloatFormat to) {
    return round({integer.constant(kExponentWidth, to.bias() + integer.width() - 1), integer}, to);
  }

  // Rounds toward zero, and keeps `width` bits.
  static Bits to_integer(const Bits& x, unsigned width) {
    const FloatFormat format = format_of(x);
    const Scaled a = unpack(x);
    const Bits point = a.exponent.like(format.bias() + format.fraction_bits());
    const unsigned room = std::max({width, a.digits.width(), kExponentWidth});
    const Bits digits = a.digits.resize(room);
    return select(a.exponent < point, digits >> (point - a.exponent).resize(room),
                  digits << (a.exponent - point).resize(room))
        .resize(width);
  }

 private:
  static constexpr unsigned kExponentWidth = 13;

  // The top digit has the weight of a float's leading one at that biased, signed exponent.
  struct Scaled {
    Bits exponent;
    Bits digits;
  };

  static FloatFormat format_of(const Bits& magnitude) { return {magnitude.width() + 1}; }

  // The bits below the binary point.
  static Bits fraction_mask(const Bits& x) {
    const FloatFormat format = format_of(x);
    const Bits exponent = (x >> format.fraction_bits()).resize(format.exponent_bits());
    return x.like(ones(format.fraction_bits())) >>
           (exponent - exponent.like(format.bias())).resize(x.width());
  }

  static Scaled pick(const Bits& condition, const Scaled& a, const Scaled& b) {
    return {select(condition, a.exponent, b.exponent), select(condition, a.digits, b.digits)};
  }

  static Scaled unpack(const Bits& x) {
    const unsigned fraction = format_of(x).fraction_bits();
    const Bits field = (x >> fraction).resize(kExponentWidth);
    const Bits is_normal = ~field.is(0);
    return {field | (~is_normal).resize(kExponentWidth),
            x.resize(fraction).resize(fraction + 1) | is_normal.resize(fraction + 1) << fraction};
  }

  static Scaled pad(const Scaled& a, unsigned length) {
    return {a.exponent, a.digits.resize(length) << (length - a.digits.width())};
  }

  static Scaled normalize(const Scaled& a) {
    const Bits zeros = leading_zeros(a.digits);
    return {a.exponent - zeros.resize(kExponentWidth), a.digits << zeros};
  }

  static Bits shift_right_sticky(const Bits& digits, const Bits& count) {
    const Bits places = count.resize(digits.width());
    const Bits lost = digits & ~(~digits.like(0) << places);
    return digits >> places | (~lost.is(0)).resize(digits.width());
  }

  static Scaled product(const Bits& x, const Bits& y) {
    const Scaled a = unpack(x);
    const Scaled b = unpack(y);
    const unsigned length = 2 * a.digits.width();
    return {a.exponent + b.exponent - a.exponent.like(format_of(x).bias() - 1),
            a.digits.resize(length) * b.digits.resize(length)};
  }

  // One more digit above holds a carry, and three below are enough to round by.
  static Scaled sum(const Scaled& large, const Scaled& small, const Bits& subtract) {
    const unsigned length = large.digits.width() + 4;
    const Bits a = large.digits.resize(length) << 3;
    const Bits b =
        shift_right_sticky(small.digits.resize(length) << 3, large.exponent - small.exponent);
    return {large.exponent + large.exponent.like(1), select(subtract, a - b, a + b)};
  }

  static Bits round(const Scaled& exact, FloatFormat format,
                    Rounding rounding = Rounding::NearestEven) {
    const unsigned fraction = format.fraction_bits();
    const unsigned length = std::max(exact.digits.width(), fraction + 3);
    const Scaled normal = normalize(pad(exact, length));
    const Bits one = normal.exponent.like(1);
    const Bits is_tiny = signed_less(normal.exponent, one);
    const Bits digits =
        select(is_tiny, shift_right_sticky(normal.digits, one - normal.exponent), normal.digits);

    // The leading one adds itself to the exponent, and so does a carry out of the fraction.
    const unsigned cut = length - fraction - 1;
    const unsigned width = format.width - 1;
    Bits packed = (select(is_tiny, one.like(0), normal.exponent - one).resize(width) << fraction) +
                  (digits >> cut).resize(width);
    if (rounding == Rounding::NearestEven) {
      const Bits beyond_tie = ~digits.resize(cut - 1).is(0) | (digits >> cut).resize(1);
      packed = packed + ((digits >> (cut - 1)).resize(1) & beyond_tie).resize(width);
    }
    const Bits is_huge = signed_less(one.like(2 * format.bias()), normal.exponent);
    const Wide largest = format.infinity() - (rounding == Rounding::TowardZero ? 1 : 0);
    return select(exact.digits.is(0), packed.like(0),
                  select(is_huge, packed.like(largest), packed));
  }
};

}  // namespace surefold
