#pragma once

#include "synth/superoptimize.hpp"

namespace surefold {

inline constexpr unsigned kLongestWindow = 10;  // instructions
inline constexpr unsigned kMostWindowCost = 3;

// The instructions that lead to `root`, up to `size` of them and nearest first, as code whose
// inputs are the values that they read; `arguments` gets those values' nodes. Only instructions
// that nothing outside the window uses are taken, so replacing the window removes them all.
Code cut_window(const Code& code, unsigned root, unsigned size, std::vector<unsigned>& arguments);

// Replaces windows by cheaper code, each proved, until none gets cheaper or the time is up.
Code improve_windows(const RuleSet& rules, Code code, const SearchOptions& options);

}  // namespace surefold
