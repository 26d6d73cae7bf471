// `when` clauses.
#pragma once

#include "lang/body_builder.hpp"

namespace surefold {

// What the names in a guard may be.
struct GuardNames {
  const RuleSet& rules;
  std::span<const std::string> dialects;
};

// True or false where the names of dialects alone decide the guard.
std::optional<bool> settled_by_dialect(const syntax::Expr& written, const GuardNames& names);

// Checks the names of a guard that needs no rule to be read.
void check_feature_names(const syntax::Expr& written, const GuardNames& names);

// All the clauses together. The types of `legal` are the solver's variables.
Guard elaborate_guard(std::span<const syntax::Expr* const> clauses, const GuardNames& names,
                      BodyBuilder& builder, Frame& frame);

}  // namespace surefold
