// One of Mesa's rules, from its tuples to the rule language.
#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>

#include "lang/syntax.hpp"

namespace surefold {

// The `nir` dialect as written, for the lanes of each opcode and the parameter of each helper.
using NirDefinitions = std::map<std::string, syntax::Definition, std::less<>>;

NirDefinitions read_nir_definitions();

// Fills in the pattern, the replacement and the condition, or throws an InputError.
void translate_mesa_rule(const nlohmann::json& search, const nlohmann::json& replace,
                         const NirDefinitions& nir, syntax::Rule& rule);

}  // namespace surefold
