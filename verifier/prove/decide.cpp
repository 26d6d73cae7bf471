#include "prove/decide.hpp"

#include <stdexcept>

#include "prove/z3_solver.hpp"
#include "term/compile.hpp"

namespace surefold {

Decision decide(const TermArena& arena, TermId claim, const SolverOptions& options) {
  const Deadline deadline(options.timeout_seconds);
  Decision decision = solve_with_z3(arena, claim, deadline);
  if (decision.answer == Answer::Possible &&
      compile(arena, {&claim, 1}).run(decision.model)[0] == 0) {
    throw std::logic_error("a solver's model does not replay on the evaluator");
  }
  return decision;
}

}  // namespace surefold
