// Types, constants and the primitives in C. Every value is an unsigned bit pattern.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "runtime/type.hpp"
#include "term/compile.hpp"

namespace surefold {

std::string c_type(Type type);
std::string c_number(Wide value);

// Declares a local `sN` for each step. `inputs` are C expressions.
std::string c_steps(const Program& program, std::span<const std::string> inputs);

// What those steps need to be declared first, and what float primitives need besides.
extern const std::string_view kCPrelude;
extern const std::string_view kCFloatPrelude;

}  // namespace surefold
