// From an expression that programs have to a general rule that shortens it.
#pragma once

#include "code/code.hpp"
#include "explain/workbench.hpp"

namespace surefold {

struct Discovery {
  std::string rule;    // all of its text that follows its name
  std::string name;    // from its operations
  unsigned saved = 0;  // instructions, each time that it fires
};

// `operations` are those, by OpId, that the result may use beside the basic ones.
std::optional<Discovery> discover(const Workbench& bench, const RuleSet& rules, const Code& code,
                                  const std::vector<bool>& operations);

}  // namespace surefold
