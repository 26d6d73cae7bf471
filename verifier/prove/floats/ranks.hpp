#pragma once

#include "term/arena.hpp"

namespace surefold {

// A claim over new, narrow inputs that has a model if `claim` has one, in which the magnitudes of
// floats are replaced by their ranks.
TermId with_ranks(TermArena& arena, TermId claim);

}  // namespace surefold
