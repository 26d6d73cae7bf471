// Text in the rule language to its syntax tree.
#pragma once

#include "lang/syntax.hpp"

namespace surefold {

// Goes on after an error, and leaves out the item that had it.
syntax::File parse(Source source, std::vector<Diagnostic>& errors);

}  // namespace surefold
