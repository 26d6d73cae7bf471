// Stopping an engine wherever it is. Its loops report their work, and the clock is read now and
// then.
#pragma once

#include <cstddef>
#include <functional>

#include "prove/decide.hpp"
#include "support/clock.hpp"

namespace surefold {

// What `engine` decides, or Unknown if it gives up or is still at work when the deadline passes.
Decision within(const Deadline& deadline, const std::function<Decision()>& engine);

// Leaves the innermost `within` of this thread.
[[noreturn]] void give_up();

// Gives up if the deadline of that `within` has passed. Outside any, it does nothing.
void enforce_deadline();

// A step is a few nanoseconds' work.
inline void count_steps(std::size_t steps = 1) {
  constexpr std::size_t kStepsBetweenClockReads = 20'000;
  static thread_local std::size_t since_last_read = 0;
  if ((since_last_read += steps) < kStepsBetweenClockReads) return;
  since_last_read = 0;
  enforce_deadline();
}

}  // namespace surefold
