// Code in the rule language.
#pragma once

#include <functional>

#include "code/code.hpp"
#include "lang/syntax.hpp"

namespace surefold {

struct CodeStyle {
  bool types_inputs = false;  // `a@i32` at each input's first use
  bool types_conversions = true;
  // Writes a constant some other way than as a literal, where it gives something.
  std::function<std::optional<syntax::Expr>(const CodeNode&)> constant;
};

// A value that is used twice is named by `let`.
syntax::Expr to_syntax(const RuleSet& rules, const Code& code, const CodeStyle& style = {});
std::string to_text(const RuleSet& rules, const Code& code, const CodeStyle& style = {});

// In decimal if it is small, and otherwise in hexadecimal.
std::string literal_text(Type type, Wide value);

}  // namespace surefold
