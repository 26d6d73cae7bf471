// Reading `.sir` text.
#pragma once

#include <string>

#include "ir/module.hpp"

namespace surefold::ir {

// The dialect that the text names, or an empty string.
std::string named_dialect(const SourceFile& source);

// The module is valid. Throws an InputError otherwise.
Module read_module(Source source, const RuleSet& rules);

}  // namespace surefold::ir
