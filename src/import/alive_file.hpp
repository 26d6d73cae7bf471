// Alive's `.opt` files.
#pragma once

#include "lang/syntax.hpp"

namespace surefold {

// Goes on after an error, and leaves out the rule that had it.
syntax::File read_alive_file(const Source& source, std::vector<Diagnostic>& errors);

}  // namespace surefold
