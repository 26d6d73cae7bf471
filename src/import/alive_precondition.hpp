// What Alive's preconditions assume of values.
#pragma once

#include "lang/syntax.hpp"

namespace surefold {

// Alive asks an analysis about a register, and an analysis may know less than is true. This makes
// the precondition the weakest that any such analysis could satisfy, and gives 64 bits to a
// comparison of counts alone. Throws AliveUnsupported where no one answer is weakest.
void weaken_precondition(syntax::Expr& condition);

// Throws AliveUnsupported if the expression asks for known bits.
void reject_analyses(const syntax::Expr& expr);

}  // namespace surefold
