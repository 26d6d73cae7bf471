// Types and bit patterns as users write and read them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "runtime/type.hpp"
#include "runtime/word.hpp"

namespace surefold {

// `bool`, `i32`, `f16`, `v4i1`, `ptr`.
std::string type_name(Type type);
std::optional<Type> parse_type(std::string_view name);

// `0x1f`.
std::string hexadecimal(Wide value);

}  // namespace surefold
