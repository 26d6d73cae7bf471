// The float primitives in SMT-LIB's own theory, which owes nothing to the project's arithmetic.
#pragma once

#include <string>

#include "term/arena.hpp"

namespace surefold {

// For a comparison, or a conversion to an integer: its bits.
std::string float_definition(const TermArena& arena, const Term& term);

// For arithmetic: a formula that fixes the declared bits of the term.
std::string float_constraint(const TermArena& arena, TermId id);

}  // namespace surefold
