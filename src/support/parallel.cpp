#include "support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace surefold {

unsigned thread_count(unsigned jobs) {
  return jobs != 0 ? jobs : std::max(1U, std::thread::hardware_concurrency());
}

void parallel_for(std::size_t count, unsigned jobs,
                  const std::function<void(std::size_t, unsigned)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto drain = [&](unsigned thread) {
    try {
      for (std::size_t index = next++; index < count; index = next++) work(index, thread);
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> others;
  for (unsigned thread = 1; thread < std::min<std::size_t>(thread_count(jobs), count); ++thread) {
    others.push_back(std::async(std::launch::async, drain, thread));
  }
  drain(0);
  for (std::future<void>& other : others) other.get();
}

}  // namespace surefold
