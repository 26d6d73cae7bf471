#pragma once

#include <string>

namespace surefold {

// Text that stays text in XML and HTML, in an element or an attribute in double quotes.
std::string markup_text(const std::string& text);

}  // namespace surefold
