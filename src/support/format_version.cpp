#include "support/format_version.hpp"

#include <fmt/core.h>

#include "support/diagnostics.hpp"

namespace surefold {

void check_format_version(Span place, std::string_view version) {
  if (version == "1") return;
  throw InputError(
      place, fmt::format("this file is in format {}, and this release reads format 1", version),
      "a later format needs a newer Surefold");
}

}  // namespace surefold
