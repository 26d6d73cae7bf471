// Guesses a condition from examples and gives it to the prover. A counterexample becomes a wrong
// example. A proved guess is then asked for an input that it shuts out needlessly, which becomes a
// right one; if there is none, the guess is the weakest condition.
#include "explain/conditions.hpp"

#include "explain/guess_condition.hpp"
#include "prove/obligation.hpp"
#include "ruleset/instances.hpp"

namespace surefold {
namespace {

constexpr unsigned kMostGuesses = 12;
constexpr unsigned kMostProvedGuesses = 4;

// Looks for inputs, none of them poison, at which the set's last rule applies and is right.
Answer find_right_input(const RuleSet& rules, const SolverOptions& solver,
                        std::vector<NamedValue>& inputs) {
  const Rule& rule = rules.rules.back();
  for (const Instance& instance : instances_of(rules, rule.body)) {
    Obligation obligation = make_obligation(rules, rule, instance);
    TermArena& arena = obligation.arena;
    TermId excluded = arena.either(obligation.violation, obligation.pattern.undefined);
    excluded = arena.either(excluded, obligation.pattern.value.lanes[0].poison);
    for (const Value& input : obligation.inputs)
      excluded = arena.either(excluded, input.lanes[0].poison);
    const Decision decision =
        decide(arena, arena.both(obligation.condition, arena.negation(excluded)), solver);
    if (decision.answer == Answer::Possible)
      inputs = read_counterexample(obligation, rule, decision.model).inputs;
    if (decision.answer != Answer::Impossible) return decision.answer;
  }
  return Answer::Impossible;
}

}  // namespace

syntax::Rule with_condition(syntax::Rule rule, const std::string& condition) {
  syntax::conjoin(rule.condition, parse_expression(condition));
  return rule;
}

std::optional<FoundCondition> find_condition(const Workbench& bench, const RuleSet& rules,
                                             Evidence evidence, const SolverOptions& solver) {
  const Rule& rule = rules.rules.back();
  const std::size_t instances = instances_of(rules, rule.body).size();
  const bool reads_all = evidence.readable().size() == rule.body.inputs.size();
  std::optional<FoundCondition> best;
  unsigned proved = 0;
  for (unsigned round = 0; round < kMostGuesses && proved < kMostProvedGuesses; ++round) {
    const std::optional<std::string> guess = guess_condition(rules, rule, evidence);
    if (!guess || (best && best->text == guess)) break;
    syntax::Rule guarded = with_condition(*rule.written, *guess);
    const std::optional<RuleSet> candidate = bench.try_read(guarded);
    if (!candidate) break;
    const RuleResult result = check_last(*candidate, solver);
    if (result.counterexample && evidence.add(result.counterexample->inputs, false)) continue;
    if (result.verdict != Verdict::Proved || result.instances != instances) break;

    ++proved;
    best = {*guess, std::move(guarded)};
    const std::optional<RuleSet> rest =
        bench.try_read(with_condition(*rule.written, "!(" + *guess + ")"));
    std::vector<NamedValue> inputs;
    const Answer is_too_strong = rest ? find_right_input(*rest, solver, inputs) : Answer::Unknown;
    best->is_weakest = is_too_strong == Answer::Impossible;
    if (is_too_strong != Answer::Possible || !reads_all || !evidence.add(inputs, true)) break;
  }
  return best;
}

}  // namespace surefold
