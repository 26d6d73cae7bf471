// Small changes to a rule's text that often mend it. None is proved here.
#pragma once

#include "explain/explanation.hpp"
#include "lang/syntax.hpp"

namespace surefold {

struct Edit {
  Repair::Kind kind;
  std::string change;
  syntax::Rule rule;
};

// Flags dropped from the replacement, then operands swapped, kindred operations and near constants.
std::vector<Edit> edits_of(const syntax::Rule& rule);

// The rule with its input `name` held to these types.
syntax::Rule restricted(syntax::Rule rule, const std::string& name, std::span<const Type> types);

// The rule without each part of its condition that speaks of values.
std::vector<Edit> loosenings_of(const syntax::Rule& rule);

}  // namespace surefold
