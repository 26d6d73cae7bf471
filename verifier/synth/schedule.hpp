// The order of a search's passes. A higher cost with few constants can be much quicker than a lower
// one with many, so passes are ordered by an estimate of their work. It is made from counts alone,
// so that the answer does not depend on the machine.
#pragma once

#include "synth/enumerator.hpp"

namespace surefold {

struct Pass {
  unsigned cost;
  Tier tier;
  Reach reach;
  double seconds;  // roughly, on one core
};

std::vector<Pass> schedule(const Specification& specification, std::span<const Kernel> kernels,
                           std::span<const Type> types);

}  // namespace surefold
