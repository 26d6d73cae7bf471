#pragma once

#include "import/load.hpp"

namespace surefold {

// The rule of this name, or all that a `for` makes of it, with their syntax. No set is empty.
// Throws an InputError if there is none.
std::vector<RuleSet> load_named_rule(const std::string& name, const std::vector<std::string>& paths,
                                     const LoadOptions& options);

}  // namespace surefold
