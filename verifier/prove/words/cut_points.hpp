// Both sides of a rule often only pass a value along. Multiplying it out would make two circuits of
// one, so it pays to try first with a fresh input in its place.
#pragma once

#include <optional>

#include "term/arena.hpp"

namespace surefold {

struct Claim {
  TermArena arena;
  TermId root = kFalse;
};

enum class CutAt { SharedWords, SharedProducts };

// The claim with a fresh input for each such term that it reads more than once. It has a model if
// the original has. Nothing if there is no such term.
std::optional<Claim> cut(const TermArena& arena, TermId claim, CutAt where);

}  // namespace surefold
