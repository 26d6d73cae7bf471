#pragma once

#include "explain/evidence.hpp"

namespace surefold {

// The text of a small condition that is false at every wrong example, and true at as many right
// ones as can be had.
std::optional<std::string> guess_condition(const RuleSet& rules, const Rule& rule,
                                           const Evidence& evidence);

}  // namespace surefold
