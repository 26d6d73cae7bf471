// A pass's tables as a C++17 header.
#pragma once

#include <string>
#include <string_view>

#include "gen/pass_tables.hpp"

namespace surefold {

// The header defines `name::kTables`. Throws an InputError if `name` cannot name a namespace.
std::string print_cpp(const PassTables& tables, std::string_view name);

}  // namespace surefold
