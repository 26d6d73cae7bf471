// A module as C, with GNU extensions. It also compiles as C++ and as CUDA.
#pragma once

#include <string>

#include "ir/module.hpp"

namespace surefold {

std::string print_c(const ir::Module& module);

}  // namespace surefold
