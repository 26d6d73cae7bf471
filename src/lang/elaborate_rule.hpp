#pragma once

#include "lang/guards.hpp"

namespace surefold {

// `guards` are the rule's own and those of the blocks around it. Phases are left to the caller.
Rule elaborate_rule(const syntax::Rule& written, std::span<const syntax::Expr* const> guards,
                    const GuardNames& names, const Unit& unit, Definitions& definitions);

// Throws if the types of the pattern do not tell the instances apart.
bool has_instances(const RuleSet& rules, const Rule& rule);

}  // namespace surefold
