#include "driver/validation.hpp"

#include <fmt/core.h>

#include "support/parallel.hpp"
#include "validate/validate.hpp"

namespace surefold {
namespace {

// Enough to keep every thread busy, and little beside the module itself.
constexpr std::size_t kMostWaitingValues = 500'000;

}  // namespace

void Validation::add(const ir::Function& before, const ir::Function& after,
                     const ir::History& history) {
  const Stopwatch watch;
  waiting_.push_back({before, after, history});
  if ((waiting_values_ += after.values.size()) > kMostWaitingValues) finish();
  seconds_ += watch.seconds();
}

ExitStatus Validation::finish() {
  std::vector<std::vector<ValidationFault>> faults(waiting_.size());
  parallel_for(waiting_.size(), options_.jobs, [&](std::size_t index, unsigned) {
    const Change& change = waiting_[index];
    faults[index] = validate(rules_, change.before, change.after, change.history, options_.solver);
  });
  waiting_.clear();
  waiting_values_ = 0;
  for (const std::vector<ValidationFault>& of_change : faults) {
    for (const ValidationFault& fault : of_change) {
      const char* opening = fault.verdict == Verdict::Refuted
                                ? "validation failed: "
                                : "validation could not rule out that ";
      fmt::print(stderr, "{}", Diagnostic(fault.span, opening + fault.what).render());
      if (status_ != kFoundWrong) status_ = exit_status(fault.verdict);
    }
  }
  return status_;
}

}  // namespace surefold
