// The failures that a project already knows of, so that only new ones fail its CI.
#pragma once

#include <span>
#include <string>

#include "prove/verdict.hpp"

namespace surefold {

std::string baseline_text(std::span<const RuleResult> results);

// Each entry of the file excuses one rule with the same content that has not got worse.
void apply_baseline(const std::string& path, std::span<RuleResult> results);

}  // namespace surefold
