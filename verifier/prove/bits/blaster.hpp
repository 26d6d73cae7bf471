// Terms as circuits.
#pragma once

#include <vector>

#include "prove/bits/opaque.hpp"

namespace surefold {

// How products and quotients of two variable operands are built.
enum class CostlyOperations { Exact, Opaque };

class Blaster {
 public:
  Blaster(const TermArena& arena, TermId claim, CostlyOperations costly);

  Circuit& circuit() { return circuit_; }
  OpaqueArithmetic& opaque() { return opaque_; }
  Bit claim() const { return bits_[claim_][0]; }
  // Empty for a term that the claim does not depend on.
  const Bits& bits(TermId term) const { return bits_[term]; }

  // Operands of shifts, products and quotients that have turned out to be constants.
  std::vector<std::pair<TermId, Wide>> settled_operands() const;
  // The variables that a shift's count depends on; none if it is computed from data.
  std::vector<std::uint32_t> count_variables(const Term& shift) const;
  // The circuit's variables in an order that keeps decision diagrams small.
  std::vector<std::uint32_t> variable_order() const;
  // The value of each input of the arena.
  std::vector<Wide> model(const std::vector<bool>& values) const;

 private:
  Bits blast(const Term& term);
  Bits multiply(const Bits& a, const Bits& b);
  Bits multiply_high(const Bits& a, const Bits& b, bool is_signed);
  Division divide(const Bits& a, const Bits& b, bool is_signed);

  const TermArena& arena_;
  TermId claim_;
  CostlyOperations costly_;
  std::vector<TermId> terms_;
  Circuit circuit_;
  Arithmetic arithmetic_{circuit_};
  OpaqueArithmetic opaque_{circuit_};
  std::vector<Bits> bits_;
};

}  // namespace surefold
