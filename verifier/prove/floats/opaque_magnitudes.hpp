// Float arithmetic on magnitudes as uninterpreted functions. Signs and special values stay exact,
// and each result obeys a few laws that follow from rounding being monotonic. That proves most
// rules with no adder or multiplier at all.
#pragma once

#include <vector>

#include "prove/floats/term_bits.hpp"
#include "runtime/float_magnitudes.hpp"

namespace surefold {

// The laws are those of finite operands; for others the results are never read.
class OpaqueMagnitudes {
 public:
  TermBits add(TermBits x, TermBits y, const TermBits& subtract);
  TermBits multiply(TermBits x, TermBits y);
  FusedMagnitude<TermBits> fuse(TermBits x, TermBits y, const TermBits& z,
                                const TermBits& subtract);
  TermBits divide(const TermBits& x, const TermBits& y);
  TermBits root(const TermBits& x);

  // Facts that hold of the real functions.
  const std::vector<TermBits>& laws() const { return laws_; }

 private:
  struct Use {
    Primitive function;
    std::vector<TermBits> operands;
    TermBits result;
  };

  // The result's bits: the magnitude, then `flags` more.
  TermBits apply(Primitive function, const std::vector<TermBits>& operands, unsigned flags = 0);
  void state(const TermBits& premise, const TermBits& conclusion);

  std::vector<Use> uses_;
  std::vector<TermBits> laws_;
};

}  // namespace surefold
