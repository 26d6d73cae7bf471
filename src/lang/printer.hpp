// Syntax trees as text on one line, which the parser reads back as the same tree.
#pragma once

#include <string>
#include <vector>

#include "lang/syntax.hpp"

namespace surefold {

std::string to_text(const syntax::Expr& expr);
std::string to_text(const syntax::Rule& rule);

// An item in the pieces between which a line may best be broken. A block gives its heading.
std::vector<std::string> clauses_of(const syntax::Item& item);

}  // namespace surefold
