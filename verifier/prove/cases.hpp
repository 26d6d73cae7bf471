// Splitting a goal on an input that has few values, such as a shift count or a power of two.
// With that input fixed, a shift is only wiring and a product is linear.
#pragma once

#include <optional>
#include <vector>

#include "prove/bits/blaster.hpp"
#include "prove/words/goal.hpp"

namespace surefold {

struct CaseSplit {
  std::vector<FixedBits> cases;  // every model of the goal falls under one
  bool removes_costly_operation = false;
};

// The bits of inputs that the claim states outright.
std::vector<FixedBits> forced_bits(Goal& goal, Blaster& blaster);

// The split into the fewest cases, if an input that steers a shift, a product or a quotient allows
// one.
std::optional<CaseSplit> find_case_split(Goal& goal, Blaster& blaster);

}  // namespace surefold
