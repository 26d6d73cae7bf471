// A value as the user types it, on the command line or in the REPL.
#pragma once

#include <string>

#include "ir/interpreter.hpp"

namespace surefold {

// A vector is `[1, 2, 3, 4]` or `1,2,3,4`, or one lane for all. Throws an InputError.
ir::Lanes parse_lanes(std::string text, Type type, const RuleSet& rules);

}  // namespace surefold
