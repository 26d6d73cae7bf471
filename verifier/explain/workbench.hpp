// Reading new text among the operations and `def`s that some rule could see.
#pragma once

#include "import/load.hpp"
#include "lang/syntax.hpp"
#include "prove/check.hpp"

namespace surefold {

struct Workbench {
  LoadOptions options;
  std::vector<std::string> files;
  std::string preamble;

  // The same setting as a rule that was read, with its syntax, from `files`.
  Workbench around(const RuleSet& rules, const Rule& rule) const;

  // The set's last rule is the text's, with its syntax. Throws an InputError.
  RuleSet read(const std::string& text) const;
  // `lhs => rhs`, with or without `rule name:` and `;`.
  RuleSet read_rule(const std::string& text) const;
  // The rule `expression => expression`, so that both have their types.
  RuleSet read_expression(const std::string& expression, const std::string& condition = {}) const;
  // Nothing if it is ill-typed. Its `when` is left out.
  std::optional<RuleSet> try_read(syntax::Rule rule) const;
};

// The verdict on a set's last rule.
RuleResult check_last(const RuleSet& rules, const SolverOptions& solver);

// Throws an InputError unless the text is one expression.
syntax::Expr parse_expression(const std::string& text);

}  // namespace surefold
