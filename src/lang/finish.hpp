// The last steps from a built body to a Body: slots for its types, and no unused expression.
#pragma once

#include <span>

#include "lang/typing.hpp"

namespace surefold {

bool is_measurement(const Expr& expr);

// Turns the solver's variables into slots, those of `first` before the others.
void assign_slots(Body& body, Typing& typing, std::span<const TypeRef> first);

// For each expression, whether a root reads it.
std::vector<bool> reachable(const Body& body, std::span<const ExprId> roots);

// Drops each expression that is no input and that no root or requirement reads, and renumbers the
// roots. A root may be kNoExpr.
void drop_unused(Body& body, std::span<ExprId* const> roots);

[[noreturn]] void reject_open_type(const Expr& expr);

}  // namespace surefold
