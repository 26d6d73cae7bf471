#pragma once

#include <string>

#include "prove/decide.hpp"
#include "support/clock.hpp"

namespace surefold {

// Gives Z3 the script that `to_smtlib` writes.
Decision solve_with_z3(const TermArena& arena, TermId claim, const Deadline& deadline);

// For a script in any logic.
Answer solve_script_with_z3(const std::string& script, const Deadline& deadline);

}  // namespace surefold
