// Numbers as rules and programs write them. Each may start with `-`.
#pragma once

#include <string_view>
#include <system_error>

#include "ruleset/body.hpp"

namespace surefold {

// Decimal, `0x` or `0b` in either case, with `_` between digits. The error is `invalid_argument`,
// or `result_out_of_range` past 128 bits.
std::errc read_integer(std::string_view text, Literal& literal);

// Likewise, within `f64`.
std::errc read_float(std::string_view text, Literal& literal);

}  // namespace surefold
