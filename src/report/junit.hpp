#pragma once

#include <span>
#include <string>

#include "prove/verdict.hpp"

namespace surefold {

// One test case for each rule. A wrong rule fails, an undecided one is an error, and one that the
// baseline holds is skipped.
std::string junit_report(std::span<const RuleResult> results);

}  // namespace surefold
