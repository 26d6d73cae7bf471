// Shell completion, from the commands' own options. The scripts in share/completions only pass the
// typed words to `surefold --complete`.
#pragma once

#include "command/command.hpp"

namespace surefold {

// What the last of `words` may become, as lines of a word, a tab and its help. The line `:files`
// says that it may also be a path.
std::string completions(const std::vector<std::string>& words, Commands commands);

}  // namespace surefold
