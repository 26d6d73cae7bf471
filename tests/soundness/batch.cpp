#include "soundness/batch.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <set>

#include "support/files.hpp"

namespace surefold {

RuleSet load_well_typed(Batch batch, const LoadOptions& options,
                        const std::vector<std::string>& context) {
  for (;;) {
    try {
      return load_rules_from_text(
          fmt::format("{}\n{}\n", batch.heading, fmt::join(batch.lines, "\n")), options, context);
    } catch (const InputError& error) {
      if (error.diagnostics().front().position.line < 2) throw;
      for (const Diagnostic& diagnostic : error.diagnostics()) {
        if (diagnostic.position.line >= 2) batch.lines.at(diagnostic.position.line - 2).clear();
      }
    }
  }
}

std::string imports_of_every_processor(const std::string& dialect) {
  std::set<std::string> imports;
  for (const auto& entry : std::filesystem::directory_iterator(shipped_rules_folder() + "/ops")) {
    if (entry.is_regular_file() && dialect != "nir")
      imports.insert(fmt::format("import \"{}\";", entry.path().stem().string()));
  }
  return fmt::to_string(fmt::join(imports, " "));
}

}  // namespace surefold
