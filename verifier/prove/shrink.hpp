#pragma once

#include <vector>

#include "term/arena.hpp"

namespace surefold {

// Makes the inputs of a model of `claim` simpler to read, and keeps it a model.
void shrink_model(const TermArena& arena, TermId claim, std::vector<Wide>& model);

}  // namespace surefold
