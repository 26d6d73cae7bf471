// The checks that look at one rule at a time.
#pragma once

#include "lint/finding.hpp"
#include "ruleset/target.hpp"

namespace surefold {

// Rules outside lowering that make legal code dearer, even where all that they match goes away.
std::vector<Finding> find_costlier(const RuleSet& rules, const Target& target);

// Literals that a signed operation reads as positive at one width and as negative at another.
std::vector<Finding> find_sign_changes(const RuleSet& rules);

}  // namespace surefold
