// Writing `.sir` text.
#pragma once

#include <string>

#include "ir/module.hpp"

namespace surefold::ir {

// Values keep their names, and new ones get numbers that are not taken.
std::string print_module(const Module& module);

}  // namespace surefold::ir
