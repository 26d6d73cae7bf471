// Terms as straight-line programs.
#pragma once

#include <span>
#include <vector>

#include "runtime/program.hpp"
#include "term/arena.hpp"

namespace surefold {

struct Program {
  std::vector<Step> steps;             // Input steps keep the arena's numbers
  std::vector<std::uint32_t> results;  // the register of each root
  unsigned widest = 1;

  // The value of each root.
  std::vector<Wide> run(std::span<const Wide> inputs) const;
};

Program compile(const TermArena& arena, std::span<const TermId> roots);

// Evaluates one term once.
Wide value_of(const TermArena& arena, TermId term, std::span<const Wide> inputs);

inline bool is_model(const TermArena& arena, TermId claim, std::span<const Wide> inputs) {
  return value_of(arena, claim, inputs) != 0;
}

}  // namespace surefold
