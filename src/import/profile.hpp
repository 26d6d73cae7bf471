// Reading target profiles.
#pragma once

#include "ruleset/target.hpp"

namespace surefold {

// A shipped target's name, or the path of a profile. Throws an InputError.
Profile load_profile(const std::string& name_or_path);

std::vector<std::string> shipped_targets();

}  // namespace surefold
