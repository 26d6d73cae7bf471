// Trying every input of a circuit, thousands at a time in the bits of vector registers.
#pragma once

#include "prove/bits/circuit.hpp"
#include "support/clock.hpp"

namespace surefold {

class Enumeration {
 public:
  Enumeration(const Circuit& circuit, Bit claim);

  // About how long `decide` takes at most.
  double seconds() const;
  CircuitDecision decide(const Deadline& deadline) const;

 private:
  const Circuit& circuit_;
  Bit claim_;
  std::vector<std::uint32_t> variables_;
  std::vector<std::uint32_t> gates_;
};

}  // namespace surefold
