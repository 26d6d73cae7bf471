// How `check` and `merge` end: the baseline, the report and the exit status.
#pragma once

#include "command/command.hpp"
#include "report/html.hpp"
#include "report/json.hpp"

namespace surefold {

class VerdictOutput {
 public:
  explicit VerdictOutput(Command& command);

  // Settles the command's format, and fails now on a baseline that cannot be read.
  void prepare(Shard shard = {});
  // Returns the exit status.
  int finish(std::vector<RuleResult> results, Shard shard = {},
             const Explanations& explanations = {}) const;

 private:
  Command& command_;
  std::string baseline_;
  std::string new_baseline_;
  std::string output_;
};

}  // namespace surefold
