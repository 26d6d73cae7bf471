// Mesa's algebraic rules.
#pragma once

#include "lang/syntax.hpp"

namespace surefold {

// A table as JSON. A rule that cannot be read is unsupported; a damaged table is an InputError.
syntax::File read_mesa_table(const Source& table);

// Runs the exporter on a script such as nir_opt_algebraic.py. Rules point at the script's lines.
syntax::File read_mesa_script(const Source& script);

}  // namespace surefold
