#pragma once

#include <string_view>

#include "support/source_file.hpp"

namespace surefold {

// Throws an InputError unless this release reads the format that a file says it is in.
void check_format_version(Span place, std::string_view version);

}  // namespace surefold
