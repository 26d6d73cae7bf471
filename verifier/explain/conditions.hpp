// Finding a condition under which a wrong rule is right.
#pragma once

#include "explain/evidence.hpp"
#include "explain/workbench.hpp"

namespace surefold {

struct FoundCondition {
  std::string text;
  syntax::Rule rule;  // with the condition added, and proved
  bool is_weakest = false;
};

// For the last rule of the set, starting from `evidence` of it.
std::optional<FoundCondition> find_condition(const Workbench& bench, const RuleSet& rules,
                                             Evidence evidence, const SolverOptions& solver);

syntax::Rule with_condition(syntax::Rule rule, const std::string& condition);

}  // namespace surefold
