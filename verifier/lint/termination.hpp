// Measures that show that a phase ends.
#pragma once

#include <string>
#include <vector>

#include "ruleset/rule_set.hpp"

namespace surefold {

struct Termination {
  std::string phase;
  std::string reason;
};

// The phases that have rules, and a measure that each of those rules lowers.
std::vector<Termination> find_terminating_phases(const RuleSet& rules);

}  // namespace surefold
