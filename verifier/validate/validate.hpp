// Proves that a pass's output refines its input, without trusting the rules or the pass.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "ir/module.hpp"
#include "prove/decide.hpp"
#include "prove/verdict.hpp"

namespace surefold {

struct ValidationFault {
  Verdict verdict;  // Refuted or Unknown
  Span span;        // in the input
  std::string what;
};

// The history only guides the search: a wrong one can make a proof fail, never succeed. The
// exception is an instruction with the flag `approx`, whose successor is taken as it is.
std::vector<ValidationFault> validate(const RuleSet& rules, const ir::Function& before,
                                      const ir::Function& after, const ir::History& history,
                                      const SolverOptions& options);

}  // namespace surefold
