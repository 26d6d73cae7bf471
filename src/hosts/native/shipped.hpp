#pragma once

#include <string_view>

#include "runtime/tables.hpp"

namespace surefold {

// The shipped database as the build proved it under a dialect, or null.
const runtime::Tables* shipped_tables(std::string_view dialect);

}  // namespace surefold
