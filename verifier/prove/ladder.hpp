#pragma once

#include "prove/decide.hpp"
#include "support/clock.hpp"

namespace surefold {

// Decides a claim with every engine but Z3.
Decision climb_ladder(const TermArena& arena, TermId claim, const Deadline& deadline);

}  // namespace surefold
