#pragma once

#include "lint/finding.hpp"

namespace surefold {

// Rules that can never fire on any target, because an earlier one matches wherever they do.
std::vector<Finding> find_shadowed(const RuleSet& rules);

}  // namespace surefold
