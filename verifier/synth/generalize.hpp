// From one concrete rewrite to a rule.
#pragma once

#include "code/code.hpp"
#include "explain/workbench.hpp"

namespace surefold {

// The most general proved rule that was found to cover the rewrite of `before` to `after`. Where
// it makes more than one instruction, it asks that the inner ones that it matches have no other
// use. Nothing if `before` is no instruction, or the proofs time out.
std::optional<syntax::Rule> generalize(const Workbench& bench, const RuleSet& rules,
                                       const Code& before, const Code& after,
                                       const SolverOptions& solver);

}  // namespace surefold
