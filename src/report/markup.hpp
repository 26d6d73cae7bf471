#pragma once

#include <string>
#include <string_view>

namespace surefold {

// Text that stays text in XML and HTML, in an element or an attribute in double quotes.
std::string markup_text(std::string_view text);

// Likewise, and it keeps the line ends.
std::string markup_lines(std::string_view text);

}  // namespace surefold
