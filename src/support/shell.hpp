#pragma once

#include <string>

namespace surefold {

// The text as one word of a shell command, quoted only if it needs that.
std::string shell_word(const std::string& text);

}  // namespace surefold
