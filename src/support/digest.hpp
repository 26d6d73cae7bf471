#pragma once

#include <string_view>

#include "runtime/word.hpp"

namespace surefold {

// XXH3's 128 bits, which are the same on every machine and in every release.
Wide digest(std::string_view bytes);

}  // namespace surefold
