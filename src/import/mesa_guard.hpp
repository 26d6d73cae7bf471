// The C conditions of Mesa's rules, as guards over features.
#pragma once

#include <set>

#include "lang/syntax.hpp"

namespace surefold {

// `options->a && (options->b & bit) != 0` is `a && b.bit`. A condition of a form that is not known
// is one feature of its own. Adds the features that it names to `features`.
syntax::Expr mesa_guard(const std::string& condition, Span span, std::set<std::string>& features);

}  // namespace surefold
