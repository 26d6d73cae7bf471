#include "support/parallel.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace surefold {

unsigned thread_count(unsigned jobs) {
  constexpr rlim_t kMostThreads = 1024;
  // Each thread's stack and heap reserve addresses, which `ulimit -v` counts as if they were used.
  constexpr rlim_t kAddressesForEach = rlim_t{256} << 20;
  rlimit addresses = {RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &addresses);
  const rlim_t wanted = jobs != 0 ? jobs : std::thread::hardware_concurrency();
  return std::max<rlim_t>(1,
                          std::min({wanted, kMostThreads, addresses.rlim_cur / kAddressesForEach}));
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
  const std::size_t threads = std::min<std::size_t>(thread_count(jobs), count);
  for (unsigned thread = 1; thread < threads; ++thread) {
    // Where the system grants no more threads, the call is put off and finds nothing left to do.
    others.push_back(std::async(std::launch::async | std::launch::deferred, drain, thread));
  }
  drain(0);
  for (std::future<void>& other : others) other.get();
}

}  // namespace surefold
