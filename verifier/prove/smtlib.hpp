#pragma once

#include <string>

#include "term/arena.hpp"

namespace surefold {

// An SMT-LIB script that asserts `claim`, without the `(check-sat)`.
std::string to_smtlib(const TermArena& arena, TermId claim);

// What the script calls a term.
std::string smtlib_name(TermId term);

}  // namespace surefold
