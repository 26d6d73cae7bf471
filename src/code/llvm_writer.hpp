// Code as LLVM IR.
#pragma once

#include <set>

#include "code/code.hpp"

namespace surefold {

// Adds the intrinsics that it calls to `declarations`. Throws an InputError for an operation that
// is no one instruction of LLVM.
std::string llvm_function_text(const RuleSet& rules, const Code& code, std::string_view name,
                               std::set<std::string>& declarations);

}  // namespace surefold
