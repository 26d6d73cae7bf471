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
  explicit OpaqueMagnitudes(bool hides_rounding) : hides_rounding_(hides_rounding) {}

  TermBits add(TermBits x, TermBits y, const TermBits& subtract);
  TermBits multiply(TermBits x, TermBits y);
  FusedMagnitude<TermBits> fuse(TermBits x, TermBits y, const TermBits& z,
                                const TermBits& subtract);
  TermBits divide(const TermBits& x, const TermBits& y);
  TermBits root(const TermBits& x);
  TermBits to_whole(const TermBits& x, const TermBits& away_from_zero);

  // Facts that hold of the real functions.
  const std::vector<TermBits>& laws() const { return laws_; }

 private:
  struct Use {
    Primitive function;
    std::vector<TermBits> operands;
    std::vector<TermBits> results;
  };

  // A magnitude, then `flags` single bits.
  std::vector<TermBits> apply(Primitive function, const std::vector<TermBits>& operands,
                              unsigned flags = 0);
  void state_round_trips(const Use& difference, const Use& later);
  void state_monotonicity(const Use& first, const Use& second);
  void state(const TermBits& premise, const TermBits& conclusion);

  bool hides_rounding_;  // to whole numbers
  std::vector<Use> uses_;
  std::vector<TermBits> laws_;
};

}  // namespace surefold
