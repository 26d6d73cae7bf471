// Float primitives as integer terms.
#pragma once

#include "term/arena.hpp"

namespace surefold {

bool has_floats(const TermArena& arena, TermId root);

enum class FloatDetail {
  Order,   // as Opaque, and magnitudes are known only by their ranks
  Opaque,  // arithmetic stands as unknown functions that obey some laws
  Exact,
};

// Short of Exact, `root` is a claim: the result has new inputs, and a model if the claim has one.
TermId lower_floats(TermArena& arena, TermId root, FloatDetail detail);

}  // namespace surefold
