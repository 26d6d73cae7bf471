// One of Mesa's rules, from its tuples to the rule language.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "lang/syntax.hpp"

namespace surefold {

// Fills in the pattern, the replacement and the condition, or throws an InputError.
void translate_mesa_rule(const nlohmann::json& search, const nlohmann::json& replace,
                         syntax::Rule& rule);

}  // namespace surefold
