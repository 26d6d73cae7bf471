#pragma once

#include "bootstrap/pass_options.hpp"

namespace surefold {

// A rule for Make or Ninja, which says what the pass in `output` was made from.
std::string depfile_text(const std::string& output, const RuleSet& rules,
                         const PassOptions& options);

}  // namespace surefold
