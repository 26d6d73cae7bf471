#include "prove/time_limit.hpp"

#include <exception>
#include <memory>
#include <utility>

namespace surefold {
namespace {

struct GivenUp : std::exception {};

thread_local const Deadline* innermost = nullptr;

}  // namespace

Decision within(const Deadline& deadline, const std::function<Decision()>& engine) {
  const auto restore = [outer = std::exchange(innermost, &deadline)](const Deadline*) {
    innermost = outer;
  };
  const std::unique_ptr<const Deadline, decltype(restore)> scope(&deadline, restore);
  try {
    return engine();
  } catch (const GivenUp&) {
    return {};
  }
}

void give_up() { throw GivenUp(); }

void enforce_deadline() {
  if (innermost != nullptr && innermost->passed()) give_up();
}

}  // namespace surefold
