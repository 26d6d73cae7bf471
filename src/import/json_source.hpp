#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string_view>

#include "support/diagnostics.hpp"

namespace surefold {

// Throws an InputError that points at the fault.
nlohmann::json parse_json(const SourceFile& source);

// The library's message without its code.
std::string_view json_reason(const std::exception& error);

}  // namespace surefold
