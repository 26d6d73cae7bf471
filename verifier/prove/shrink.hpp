#pragma once

#include <vector>

#include "support/clock.hpp"
#include "term/arena.hpp"

namespace surefold {

// Makes the inputs of a model of `claim` simpler to read, and keeps it a model.
void shrink_model(const TermArena& arena, TermId claim, std::vector<Wide>& model,
                  const Deadline& deadline);

}  // namespace surefold
