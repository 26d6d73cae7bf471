// Rules as JSON, for other tools.
#pragma once

#include <span>
#include <string>

#include "ruleset/rule_set.hpp"

namespace surefold {

// The rules must have been loaded with `keeps_syntax`. `source` is all of them in the rule
// language, which is what reading the export back takes; it may be empty.
std::string export_json(std::span<const RuleSet> sets, const std::string& source);

}  // namespace surefold
