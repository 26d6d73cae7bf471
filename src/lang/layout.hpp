// The canonical layout of a file.
#pragma once

#include <string>

#include "lang/syntax.hpp"

namespace surefold {

// Keeps comments, single blank lines, the spelling of numbers and the parentheses that were
// written. An item with a comment inside it stays as it is.
std::string lay_out(const syntax::File& file);

}  // namespace surefold
