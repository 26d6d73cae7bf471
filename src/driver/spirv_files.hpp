// What commands do with a `.spv` file. In a build without SPIRV-Tools, each throws an InputError.
#pragma once

#include "bootstrap/pass_options.hpp"
#include "hosts/statistics.hpp"

namespace surefold {

struct OptimizedSpirv {
  ExitStatus status = kAllWell;  // of proving the rules; the rest is empty unless all is well
  std::string bytes;
  PassStatistics statistics;
};

// The target is the module's own, unless the options name one.
OptimizedSpirv optimize_spirv(const std::string& path, const PassOptions& options);

// The module's arithmetic as `.sir` text.
std::string sketch_spirv(const RuleSet& rules, const std::string& path);

}  // namespace surefold
