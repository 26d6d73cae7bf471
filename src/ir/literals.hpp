// One lane of a constant as text, in a program or on the command line.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "runtime/type.hpp"
#include "runtime/word.hpp"

namespace surefold::ir {

// Nothing if the text is not a literal of that type. An integer must fit, signed or unsigned.
// With `takes_floats`, an integer type takes a float literal as its bits.
std::optional<Wide> parse_lane(std::string_view text, Type element, bool takes_floats = false);
std::string lane_literal(Wide bits, Type element);

// The type that a literal has by its looks alone, or an open one.
Type evident_type(std::string_view text);

}  // namespace surefold::ir
