#pragma once

#include <string>

#include "ruleset/rule_set.hpp"

namespace surefold {

// Tells rules apart by what they say, whatever their name, place, layout, variable names, phase or
// features. Baselines store it, so it must not change between releases.
std::string fingerprint(const RuleSet& rules, const Rule& rule);

}  // namespace surefold
