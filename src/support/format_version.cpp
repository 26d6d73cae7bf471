#include "support/format_version.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/diagnostics.hpp"
#include "support/text.hpp"

namespace surefold {

void check_format_version(Span place, std::string_view version) {
  if (version == "1") return;
  if (!std::ranges::all_of(version, is_digit))
    throw InputError(place, fmt::format("a format is a whole number such as 1, not {}", version));
  throw InputError(
      place, fmt::format("this file is in format {}, and this release reads format 1", version),
      "a later format needs a newer Surefold");
}

}  // namespace surefold
