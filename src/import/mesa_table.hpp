// Mesa's algebraic rules.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "lang/syntax.hpp"

namespace surefold {

// Whether `source` is the table itself, or the script that it was exported from.
enum class Places { TableLines, ScriptLines };

// A rule that cannot be read is unsupported; a damaged table is an InputError.
syntax::File read_mesa_table(const nlohmann::json& table, const Source& source, Places places);

}  // namespace surefold
