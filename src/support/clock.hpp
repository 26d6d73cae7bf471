#pragma once

#include <atomic>
#include <chrono>

namespace surefold {

class Stopwatch {
 public:
  double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// While this is set, every deadline has passed. A signal handler may set it.
inline std::atomic<bool> is_interrupted = false;

class Deadline {
 public:
  explicit Deadline(double seconds) : allowed_(seconds) {}

  double seconds_left() const { return is_interrupted ? 0 : allowed_ - watch_.seconds(); }
  bool passed() const { return seconds_left() <= 0; }

 private:
  Stopwatch watch_;
  double allowed_;
};

}  // namespace surefold
