// `opt --validate`: proving a pass's changes, many at a time.
#pragma once

#include <vector>

#include "ir/module.hpp"
#include "prove/check.hpp"
#include "report/summary.hpp"

namespace surefold {

// Reports faults on standard error, in the order of the changes.
class Validation {
 public:
  Validation(const RuleSet& rules, CheckOptions options)
      : rules_(rules), options_(std::move(options)) {}

  void add(const ir::Function& before, const ir::Function& after, const ir::History& history);
  ExitStatus finish();

  // Spent in `add`.
  double seconds() const { return seconds_; }

 private:
  struct Change {
    ir::Function before;
    ir::Function after;
    ir::History history;
  };

  const RuleSet& rules_;
  CheckOptions options_;
  std::vector<Change> waiting_;
  std::size_t waiting_values_ = 0;
  ExitStatus status_ = kAllWell;
  double seconds_ = 0;
};

}  // namespace surefold
