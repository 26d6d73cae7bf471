// Why a rule is wrong, and how to mend it.
#pragma once

#include "explain/inquiry.hpp"
#include "explain/workbench.hpp"

namespace surefold {

// The instance that a counterexample is at.
Instance instance_of(const RuleSet& rules, const Rule& rule, const Counterexample& example);

// The verdict with its simplest counterexample traced, and no more.
Explanation trace_result(const RuleSet& rules, const Rule& rule, RuleResult result,
                         const SolverOptions& solver);

// Adds where the rule holds, how often it fails, and its repairs; for a proved rule, the ways in
// which its condition is stronger than it needs to be. The rule was read with its syntax.
void look_further(Explanation& explanation, const Workbench& bench, const RuleSet& rules,
                  const Rule& rule, const SolverOptions& solver);

}  // namespace surefold
