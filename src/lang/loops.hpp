// Writing out `for` blocks.
#pragma once

#include "lang/syntax.hpp"

namespace surefold {

// Replaces each `for` by its items, once for each row, with the row's values in place of its names.
void expand_loops(std::vector<syntax::Item>& items);

}  // namespace surefold
