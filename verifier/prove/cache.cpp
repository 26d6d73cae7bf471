#include "prove/cache.hpp"

#include <cstring>

#include "prove/prover_version.hpp"
#include "support/digest.hpp"
#include "support/store.hpp"

namespace surefold {
namespace {

// A record is its answer, the whole milliseconds that it was given, and its model, a word each.
constexpr std::size_t kHeaderWords = 2;

Wide milliseconds(double seconds) { return static_cast<Wide>(std::min(seconds, 1e12) * 1000); }

std::string encode(const Decision& decision, double timeout_seconds) {
  std::vector<Wide> words = {static_cast<Wide>(decision.answer), milliseconds(timeout_seconds)};
  words.insert(words.end(), decision.model.begin(), decision.model.end());
  return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(Wide)};
}

std::optional<Decision> decode(const std::string& record, double timeout_seconds) {
  std::vector<Wide> words(record.size() / sizeof(Wide));
  std::memcpy(words.data(), record.data(), words.size() * sizeof(Wide));
  const auto answer = static_cast<Answer>(words.at(0));
  if (answer == Answer::Unknown && words.at(1) < milliseconds(timeout_seconds)) return std::nullopt;
  return Decision{answer, {words.begin() + kHeaderWords, words.end()}};
}

}  // namespace

Wide prover_version() {
  static const Wide version = digest(kProverVersion);
  return version;
}

DecisionCache::DecisionCache(const std::string& path)
    : store_(path.empty() ? nullptr : std::make_unique<Store>(path)) {}

DecisionCache::~DecisionCache() = default;

Decision DecisionCache::remember(std::string_view question, double timeout_seconds,
                                 const std::function<Decision()>& decide) {
  const Wide key = digest(question) ^ prover_version();
  if (const std::optional<std::string> record = find(key)) {
    if (std::optional<Decision> decision = decode(*record, timeout_seconds)) return *decision;
  }
  Decision decision = decide();
  const std::lock_guard lock(mutex_);
  const std::string& record = known_[key] = encode(decision, timeout_seconds);
  if (store_) store_->put(key, record);
  return decision;
}

void DecisionCache::save() {
  const std::lock_guard lock(mutex_);
  if (store_) store_->flush();
}

std::optional<std::string> DecisionCache::find(Wide key) {
  const std::lock_guard lock(mutex_);
  if (const auto found = known_.find(key); found != known_.end()) return found->second;
  return store_ ? store_->get(key) : std::nullopt;
}

}  // namespace surefold
