// The programs that `mine` reads, as the SSA IR.
#pragma once

#include "ruleset/rule_set.hpp"

namespace surefold {

// `fallback` is for a `.sir` file that names none.
std::string dialect_of_program(const std::string& path, const std::string& fallback);

// A `.sir` file as it is; the arithmetic of a `.ll` or `.spv` file as `.sir` text.
Source read_program(const std::string& path, const RuleSet& rules);

}  // namespace surefold
