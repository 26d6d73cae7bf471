#pragma once

#include "lang/guards.hpp"

namespace surefold {

// `guards` are the rule's own and those of the blocks around it. Phases are left to the caller.
Rule elaborate_rule(const syntax::Rule& written, std::span<const syntax::Expr* const> guards,
                    const GuardNames& names, const Unit& unit, Definitions& definitions);

}  // namespace surefold
