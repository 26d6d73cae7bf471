#pragma once

#include "synth/superoptimize.hpp"

namespace surefold {

inline constexpr unsigned kLongestWindow = 10;  // instructions

// Replaces windows by cheaper code, each proved, until none gets cheaper or the time is up.
Code improve_windows(const RuleSet& rules, Code code, const SearchOptions& options);

}  // namespace surefold
