#pragma once

#include "prove/decide.hpp"
#include "support/clock.hpp"

namespace surefold {

// Samples refute nearly every false claim. Without them, the other engines can be tested on those.
enum class Sampling { None, Brief, Full };

// Decides a claim with every engine but Z3.
Decision climb_ladder(const TermArena& arena, TermId claim, const Deadline& deadline,
                      Sampling sampling = Sampling::Full);

}  // namespace surefold
