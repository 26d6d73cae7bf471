// Proving a rule set.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "prove/decide.hpp"
#include "prove/verdict.hpp"
#include "ruleset/rule_set.hpp"

namespace surefold {

struct CheckOptions {
  SolverOptions solver;    // the time-out is for each instance
  unsigned jobs = 0;       // 0 is one for each core
  std::string smt_folder;  // where to write each obligation as SMT-LIB, if anywhere
  // Told how many rules are done, on one thread at a time.
  std::function<void(std::size_t done, std::size_t total)> on_progress;
};

// `a: i8, b: bool`.
std::string describe(const Rule& rule, const Instance& instance);

// A rule set with its verdicts. Only the prover makes one, so a pass that is built from
// `proved()` holds nothing unproved.
class CheckedRules {
 public:
  // `rules` must outlive this object.
  CheckedRules(const RuleSet& rules, const CheckOptions& options);

  const RuleSet& rule_set() const { return *rules_; }
  // One for each rule, in order.
  const std::vector<RuleResult>& results() const { return results_; }
  // The rules that are proved at every instance, in order; an `approx` one, over the reals.
  std::vector<const Rule*> proved() const;

 private:
  const RuleSet* rules_;
  std::vector<RuleResult> results_;
};

}  // namespace surefold
