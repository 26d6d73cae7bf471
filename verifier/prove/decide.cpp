#include "prove/decide.hpp"

#include <stdexcept>

#include "prove/ladder.hpp"
#include "prove/z3_solver.hpp"
#include "term/compile.hpp"

namespace surefold {
namespace {

constexpr double kLadderShareOfTime = 0.75;

}  // namespace

Decision decide(const TermArena& arena, TermId claim, const SolverOptions& options) {
  const Deadline deadline(options.timeout_seconds);
  Decision decision;
  if (options.engine == Engine::Auto) {
    decision = climb_ladder(arena, claim, Deadline(options.timeout_seconds * kLadderShareOfTime));
  }
  if (decision.answer == Answer::Unknown) decision = solve_with_z3(arena, claim, deadline);
  if (decision.answer == Answer::Possible && !is_model(arena, claim, decision.model)) {
    throw std::logic_error("a solver's model does not replay on the evaluator");
  }
  return decision;
}

}  // namespace surefold
