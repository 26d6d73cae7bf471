#pragma once

#include "prove/decide.hpp"
#include "support/clock.hpp"

namespace surefold {

// Gives Z3 the script that `to_smtlib` writes.
Decision solve_with_z3(const TermArena& arena, TermId claim, const Deadline& deadline);

}  // namespace surefold
