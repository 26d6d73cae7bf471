// What must be impossible for one instance of a rule to be right.
#pragma once

#include <span>
#include <vector>

#include "prove/verdict.hpp"
#include "ruleset/semantics.hpp"

namespace surefold {

// One expression of a rule: what it could give, and what its users see.
struct ObligationStep {
  Outcome outcome;
  Value chosen;
};

struct ObligationOptions {
  OpenWidth* open = nullptr;
  bool keeps_steps = false;
};

struct Obligation {
  TermArena arena;
  TermId condition = kTrue;          // the rule applies
  TermId violation = kFalse;         // it applies, and the replacement does not refine the pattern
  TermId has_inner_choice = kFalse;  // an inner instruction of the pattern is arbitrary

  std::vector<Value> inputs;
  Outcome pattern;
  Outcome replacement;
  std::vector<std::optional<ObligationStep>> steps;  // by ExprId, if they are kept
  std::vector<Application> applications;
  TermId congruence = kTrue;  // they give equal results for equal operands
};

Obligation make_obligation(const RuleSet& rules, const Rule& rule, const Instance& instance,
                           const ObligationOptions& options = {});

// True where `replacement` is something that `pattern` could not have given, in the bits of
// `compared` (or in all, for kNoTerm).
TermId breaks_refinement(TermArena& arena, const Outcome& pattern, const Value& replacement,
                         TermId replacement_undefined, TermId compared = kNoTerm);

ConcreteValue read_value(const TermArena& arena, const Outcome& outcome,
                         std::span<const Wide> model);
Counterexample read_counterexample(const Obligation& obligation, const Rule& rule,
                                   std::span<const Wide> model);

}  // namespace surefold
