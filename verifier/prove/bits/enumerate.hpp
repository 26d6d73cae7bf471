// Trying every input of a circuit, thousands at a time in the bits of vector registers.
#pragma once

#include "prove/bits/circuit.hpp"

namespace surefold {

class Enumeration {
 public:
  Enumeration(const Circuit& circuit, Bit claim);

  // About how long `decide` takes at most.
  double seconds() const;
  CircuitDecision decide() const;

 private:
  const Circuit& circuit_;
  Bit claim_;
  std::vector<std::uint32_t> variables_;
  std::vector<std::uint32_t> gates_;
};

}  // namespace surefold
