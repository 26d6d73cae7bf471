#pragma once

#include <string>

#include "term/arena.hpp"

namespace surefold {

// An SMT-LIB script that asserts `claim` with floats read as real numbers: nothing rounds, and
// there is no NaN, infinity or negative zero. The divisions and square roots that `domain` depends
// on are taken to have operands at which they mean something.
std::string to_smtlib_over_reals(const TermArena& arena, TermId claim,
                                 std::span<const TermId> domain);

}  // namespace surefold
