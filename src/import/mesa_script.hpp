#pragma once

#include <string>

namespace surefold {

// Runs a script such as nir_opt_algebraic.py under the exporter, and gives its table as JSON.
std::string export_mesa_script(const std::string& path);

}  // namespace surefold
