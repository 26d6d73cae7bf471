// Float primitives as integer terms.
#pragma once

#include "prove/costly_operations.hpp"
#include "term/arena.hpp"

namespace surefold {

bool has_floats(const TermArena& arena, TermId root);

// With opaque arithmetic, `root` is a claim: the result has new inputs, and a model wherever the
// claim has one.
TermId lower_floats(TermArena& arena, TermId root, CostlyOperations costly);

}  // namespace surefold
