#pragma once

#include <vector>

#include "validate/window.hpp"

namespace surefold {

// For each old value, whether random values of the parameters, phis, loads and calls show it to
// differ from its successor. It saves the search for a proof that cannot exist, and decides
// nothing.
std::vector<bool> seen_to_differ(const FunctionPair& pair);

}  // namespace surefold
