// The checks that run the pass itself, so that what they report really happens.
#pragma once

#include "lint/finding.hpp"
#include "ruleset/target.hpp"
#include "runtime/settings.hpp"

namespace surefold {

// Runs each rule's own pattern. With a target that is under `settings`; without one, under the
// features that the rule needs, alone and with those of each rule that could follow it.
std::vector<Finding> find_loops(const RuleSet& rules, const runtime::Tables& tables,
                                const Target* target, const runtime::Settings& settings);

// Runs each integer operation of the dialect at each signature that the target holds.
std::vector<Finding> find_unlowered(const RuleSet& rules, const runtime::Tables& tables,
                                    const Target& target, const runtime::Settings& settings);

}  // namespace surefold
