// A pass over a SPIR-V module's integer arithmetic.
#pragma once

#include <string>

#include "hosts/spirv/spirv_module.hpp"
#include "hosts/statistics.hpp"
#include "ruleset/rule_set.hpp"
#include "runtime/settings.hpp"

namespace surefold::spirv {

// `settings.is_legal` numbers operations as `rules` does, and what it refuses is neither formed nor
// touched. Returns the names of the rules that loop, if any do.
std::vector<std::string> optimize(Module& module, const RuleSet& rules,
                                  const runtime::Tables& tables, runtime::Settings settings,
                                  PassStatistics& statistics);

// The operations that a pass would see, as `.sir` functions in which every other value is loaded
// and every other use is a store. The tables only name the operations.
std::string as_sir(Module& module, const RuleSet& rules, const runtime::Tables& tables);

}  // namespace surefold::spirv
