#pragma once

#include <array>
#include <random>

#include "runtime/primitives.hpp"

namespace surefold {

// Three floats that are often special, close to each other, or such that `a * b + c` cancels.
inline std::array<std::uint64_t, 3> random_floats(std::mt19937_64& random, FloatFormat format) {
  const auto one_float = [&] {
    const unsigned fraction_bits = format.fraction_bits();
    const std::array<Wide, 6> exponents = {0,
                                           1,
                                           format.bias() + random() % 30 - 4,
                                           format.bias() - random() % 3,
                                           ones(format.exponent_bits()) - random() % 2,
                                           random()};
    const std::array<Wide, 5> fractions = {0, ~Wide{0}, random(),
                                           Wide{random()} << random() % fraction_bits,
                                           Wide{1} << random() % fraction_bits};
    Wide bits = exponents.at(random() % exponents.size()) << fraction_bits;
    bits |= fractions.at(random() % fractions.size()) & ones(fraction_bits);
    return bits ^ (random() % 2 == 0 ? format.sign() : 0);
  };
  const Wide mask = ones(format.width);
  const Wide a = one_float() & mask;
  const Wide b = (random() % 4 == 0 ? (a ^ format.sign()) + random() % 3 : one_float()) & mask;
  const Wide product = evaluate_float<Wide>(Primitive::FMul, format.width, format.width, a, b, 0);
  const Wide c =
      (random() % 3 == 0 ? (product ^ format.sign()) + random() % 2 : one_float()) & mask;
  return {low_half(a), low_half(b), low_half(c)};
}

}  // namespace surefold
