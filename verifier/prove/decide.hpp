// Deciding whether a term of one bit can be true.
#pragma once

#include <algorithm>
#include <vector>

#include "support/clock.hpp"
#include "term/arena.hpp"

namespace surefold {

enum class Engine {
  Auto,  // the ladder of engines, with Z3 last
  Z3,    // the plain term, to Z3 alone
};

class DecisionCache;

struct SolverOptions {
  Engine engine = Engine::Auto;
  double timeout_seconds = 10;
  DecisionCache* cache = nullptr;

  // With a part of the time-out, or with what is left of the deadline if that is less.
  SolverOptions share(double part, const Deadline& deadline) const {
    return {engine, std::clamp(deadline.seconds_left(), 0.0, part * timeout_seconds), cache};
  }
};

enum class Answer { Impossible, Possible, Unknown };

struct Decision {
  Answer answer = Answer::Unknown;
  std::vector<Wide> model;  // if Possible: a value for each input of the arena
};

// A model has been replayed on the evaluator before it is returned. Safe on any thread.
Decision decide(const TermArena& arena, TermId claim, const SolverOptions& options);

// With floats read as real numbers, and the terms of `domain` taken to have a meaning there.
Answer decide_over_reals(const TermArena& arena, TermId claim, std::span<const TermId> domain,
                         const SolverOptions& options);

}  // namespace surefold
