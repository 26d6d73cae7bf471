// Files of any format as text in the rule language.
#pragma once

#include <string>

#include "import/load.hpp"

namespace surefold {

// The text states the dialect and the widths of `options`, and has only the rules that they pick.
// Throws an InputError if the file cannot be read.
std::string as_rule_text(const std::string& path, const LoadOptions& options);

}  // namespace surefold
