// A function that runs in a child process, so that it can be stopped at any moment and cannot take
// the program down with it. The child stays warm from one request to the next.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

#include "support/clock.hpp"

namespace surefold {

// For the thread that made it; the child ends with that thread.
class Worker {
 public:
  using Serve = std::string (*)(const std::string& request);

  explicit Worker(Serve serve) : serve_(serve) {}
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() { stop(); }

  // Nothing if the deadline passes, or the child dies, before it has answered.
  std::optional<std::string> ask(const std::string& request, const Deadline& deadline);
  // The next request starts a fresh child.
  void stop();

 private:
  void start();

  Serve serve_;
  pid_t child_ = 0;
  int socket_ = -1;
};

}  // namespace surefold
