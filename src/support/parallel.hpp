#pragma once

#include <cstddef>
#include <functional>

namespace surefold {

// The number of threads to use when the user asks for `jobs`; 0 means one for each core.
unsigned thread_count(unsigned jobs);

// Calls `work(index, thread)` for each index below `count`, with `thread` below
// `thread_count(jobs)`. An exception stops the remaining work and is thrown again here.
void parallel_for(std::size_t count, unsigned jobs,
                  const std::function<void(std::size_t, unsigned)>& work);

}  // namespace surefold
