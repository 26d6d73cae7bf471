// Code from the SSA IR, and back.
#pragma once

#include "code/code.hpp"
#include "ir/module.hpp"

namespace surefold {

// What a straight-line function returns. Throws an InputError if it has more than operations.
Code code_of_function(const ir::Function& function);

// A `.sir` function.
std::string function_text(const RuleSet& rules, const Code& code, std::string_view name);

}  // namespace surefold
