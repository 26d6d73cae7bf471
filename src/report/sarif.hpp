#pragma once

#include <span>
#include <string>

#include "prove/verdict.hpp"

namespace surefold {

// SARIF 2.1.0, with a result for each rule that is neither proved nor approximate.
std::string sarif_report(std::span<const RuleResult> results);

}  // namespace surefold
