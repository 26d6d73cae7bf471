// Decisions by what was asked, so that an obligation is decided once: in a run, and with a file,
// across runs.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "prove/decide.hpp"

namespace surefold {

class Store;

// Changes with the source of the prover and the searches.
Wide prover_version();

// Safe on any thread.
class DecisionCache {
 public:
  // Keeps its decisions in memory alone if `path` is empty.
  explicit DecisionCache(const std::string& path = {});
  ~DecisionCache();

  // `question` holds all that the answer depends on. A time-out stands only for as long a time.
  Decision remember(std::string_view question, double timeout_seconds,
                    const std::function<Decision()>& decide);

  // Writes what is not yet in the file.
  void save();

 private:
  std::optional<std::string> find(Wide key);

  std::mutex mutex_;
  std::map<Wide, std::string> known_;
  std::unique_ptr<Store> store_;
};

}  // namespace surefold
