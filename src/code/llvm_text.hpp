// Code as LLVM IR, and the integer operations of LLVM IR as code.
#pragma once

#include <set>

#include "code/code.hpp"

namespace surefold {

// Adds the intrinsics that it calls to `declarations`. Throws an InputError for an operation that
// is no one instruction of LLVM.
std::string llvm_function_text(const RuleSet& rules, const Code& code, std::string_view name,
                               std::set<std::string>& declarations);

// The scalar integer operations of each function as a `.sir` function, in which every other value
// is loaded and every other use is a store.
std::string llvm_as_sir(std::string_view text);

}  // namespace surefold
