// `opt --compare`: what a change of rules or features does to the cost of programs.
#pragma once

#include <string>

#include "bootstrap/pass_options.hpp"

namespace surefold {

// `path` is a `.sir` file or a folder of them. Prints the report.
ExitStatus compare_passes(const std::string& path, const PassOptions& base,
                          const PassOptions& changed, bool as_json);

}  // namespace surefold
