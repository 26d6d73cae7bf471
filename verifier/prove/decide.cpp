#include "prove/decide.hpp"

#include <algorithm>
#include <stdexcept>

#include "prove/cache.hpp"
#include "prove/floats/lowering.hpp"
#include "prove/floats/reals.hpp"
#include "prove/ladder.hpp"
#include "prove/z3_solver.hpp"
#include "term/compile.hpp"

namespace surefold {
namespace {

constexpr double kLadderShareOfTime = 0.75;
constexpr double kFirstTurnSeconds = 0.2;
constexpr double kTooBriefToStartZ3 = 0.05;

// All that a decision depends on, as bytes.
std::string question(const TermArena& arena, TermId claim, Engine engine) {
  std::vector<std::uint64_t> words = {static_cast<std::uint64_t>(engine), arena.inputs().size()};
  for (const TermId input : arena.inputs()) words.push_back(arena.width(input));
  for (const Step& step : compile(arena, {&claim, 1}).steps) {
    const auto primitive = static_cast<std::uint64_t>(step.primitive);
    words.insert(words.end(),
                 {std::uint64_t{step.c} << 16 | primitive << 8 | step.width, step.a, step.b});
  }
  return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(words[0])};
}

Decision run_engines(const TermArena& arena, TermId claim, const SolverOptions& options) {
  const Deadline deadline(options.timeout_seconds);
  if (options.engine == Engine::Z3) return solve_with_z3(arena, claim, deadline);
  if (options.timeout_seconds < kTooBriefToStartZ3) return climb_ladder(arena, claim, deadline);
  const auto take_turns = [&](double ladder_seconds, double z3_seconds) {
    Decision decision = climb_ladder(arena, claim, Deadline(ladder_seconds));
    if (decision.answer != Answer::Unknown) return decision;
    return solve_with_z3(arena, claim, Deadline(std::min(z3_seconds, deadline.seconds_left())));
  };
  // Z3's rewriter settles at once some integer claims that the ladder would search to the end.
  if (options.timeout_seconds > 10 * kFirstTurnSeconds && !has_floats(arena, claim)) {
    Decision decision = take_turns(kFirstTurnSeconds, kFirstTurnSeconds / 2);
    if (decision.answer != Answer::Unknown) return decision;
  }
  return take_turns(deadline.seconds_left() * kLadderShareOfTime, options.timeout_seconds);
}

}  // namespace

Decision decide(const TermArena& arena, TermId claim, const SolverOptions& options) {
  if (claim == kFalse) return {Answer::Impossible};
  if (claim == kTrue) return {Answer::Possible, std::vector<Wide>(arena.inputs().size())};
  const auto run = [&] { return run_engines(arena, claim, options); };
  Decision decision = options.cache == nullptr
                          ? run()
                          : options.cache->remember(question(arena, claim, options.engine),
                                                    options.timeout_seconds, run);
  if (decision.answer == Answer::Possible && !is_model(arena, claim, decision.model)) {
    throw std::logic_error("a solver's model does not replay on the evaluator");
  }
  return decision;
}

Answer decide_over_reals(const TermArena& arena, TermId claim, std::span<const TermId> domain,
                         const SolverOptions& options) {
  const std::string script = to_smtlib_over_reals(arena, claim, domain);
  const auto run = [&] {
    return Decision{solve_script_with_z3(script, Deadline(options.timeout_seconds))};
  };
  return (options.cache == nullptr ? run()
                                   : options.cache->remember(script, options.timeout_seconds, run))
      .answer;
}

}  // namespace surefold
