// Words as lists of a circuit's bits, lowest first, and the circuits that compute on them.
#pragma once

#include <optional>
#include <vector>

#include "prove/bits/circuit.hpp"

namespace surefold {

using Bits = std::vector<Bit>;

struct Division {
  Bits quotient;
  Bits remainder;
};

Bits constant_bits(Wide value, std::size_t width);
bool is_constant(const Bits& a);
Bits inverted(Bits a);
// Cuts the word, or extends it with `fill`.
Bits resized(Bits a, std::size_t width, Bit fill = kZero);

class Arithmetic {
 public:
  explicit Arithmetic(Circuit& circuit) : circuit_(circuit) {}

  Bits variables(std::size_t width);
  Bits bitwise(GateKind kind, Bits a, const Bits& b);
  Bits select(Bit condition, Bits a, const Bits& b);

  Bit any(const Bits& a);
  Bit equal(const Bits& a, const Bits& b);
  Bit less(const Bits& a, const Bits& b);

  Bits add(Bits a, const Bits& b, Bit carry = kZero);
  Bits subtract(Bits a, const Bits& b) { return add(std::move(a), inverted(b), kOne); }
  Bits negate_if(Bit negate, Bits a);
  Bits multiply(const Bits& a, const Bits& b);
  Division divide(const Bits& a, const Bits& b);

  Bits shift_right(Bits a, const Bits& count, Bit fill);
  Bits popcount(const Bits& a);
  Bits trailing_zeros(const Bits& a);

 private:
  Bits multiply_by_constant(const Bits& a, const Bits& constant);

  Circuit& circuit_;
};

}  // namespace surefold
