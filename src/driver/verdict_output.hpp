// How `check` and `merge` end: the baseline, the report and the exit status.
#pragma once

#include "command/command.hpp"
#include "report/html.hpp"
#include "report/json.hpp"

namespace surefold {

class VerdictOutput {
 public:
  explicit VerdictOutput(Command& command);

  // Fails now on a baseline that cannot be read, and not after the proofs.
  void validate(Shard shard) const;
  // Returns the exit status.
  int finish(std::vector<RuleResult> results, Shard shard = {},
             const Explanations& explanations = {}) const;

 private:
  const Command& command_;
  std::string baseline_;
  std::string new_baseline_;
  std::string output_;
};

}  // namespace surefold
