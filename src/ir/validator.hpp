// What makes a module well formed: its control flow, its types, and that definitions dominate uses.
#pragma once

#include <string>

#include "ir/module.hpp"

namespace surefold::ir {

// Throws an InputError that lists the faults.
void check_module(const Module& module);

// `zext@i32(i8)`, or `clz@i32` where all types are one.
std::string form_text(const RuleSet& rules, OpId op, Type result, std::span<const Type> operands);

}  // namespace surefold::ir
