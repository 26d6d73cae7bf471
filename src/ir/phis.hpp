#pragma once

#include "ir/module.hpp"

namespace surefold::ir {

// Removes the phis that can have only one value, and those that nothing with an effect depends on,
// with the operations in their cycles. Returns whether it removed any.
bool simplify_phis(Function& function);

}  // namespace surefold::ir
