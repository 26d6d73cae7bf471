#pragma once

#include <memory>

#include "prove/bits/circuit.hpp"
#include "support/clock.hpp"

namespace CaDiCaL {
class Solver;
}

namespace surefold {

// One output of a circuit, given to CaDiCaL.
class SatSearch {
 public:
  SatSearch(const Circuit& circuit, Bit claim);
  ~SatSearch();

  // Goes on from where an earlier call stopped.
  CircuitDecision decide(int conflicts, const Deadline& deadline);

 private:
  int literal(Bit bit) const;
  void add_gate(std::uint32_t node);

  const Circuit& circuit_;
  std::vector<int> variable_of_;
  std::unique_ptr<CaDiCaL::Solver> solver_;
};

}  // namespace surefold
