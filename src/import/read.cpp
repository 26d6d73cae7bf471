#include "import/read.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "import/mesa_table.hpp"
#include "lang/parser.hpp"
#include "support/files.hpp"

namespace surefold {
namespace {

namespace fs = std::filesystem;

template <class Iterator>
std::vector<std::string> rule_files_in(const fs::path& folder) {
  std::vector<std::string> files;
  try {
    for (const fs::directory_entry& entry : Iterator(folder)) {
      const bool is_hidden = entry.path().filename().string().starts_with('.');
      if (entry.path().extension() == ".rules" && !is_hidden && !entry.is_directory()) {
        files.push_back(entry.path());
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw InputError(fmt::format("cannot read `{}`: {}", folder.string(), error.code().message()));
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace

std::vector<std::string> rule_files(const std::string& path) {
  std::error_code ignored;
  if (!fs::is_directory(path, ignored)) return {path};
  std::vector<std::string> files = rule_files_in<fs::recursive_directory_iterator>(path);
  if (files.empty()) throw InputError(fmt::format("`{}` holds no `.rules` file", path));
  return files;
}

std::vector<std::string> shipped_rule_files() {
  std::vector<std::string> files = rule_files_in<fs::directory_iterator>(shipped_rules_folder());
  std::ranges::move(rule_files_in<fs::directory_iterator>(shipped_rules_folder() + "/lowering"), std::back_inserter(files));
  return files;
}

std::string find_import(const syntax::Name& path, const std::string& importer) {
  const fs::path shipped = shipped_rules_folder();
  for (const fs::path& folder : {fs::path(importer).parent_path(), shipped / "ops", shipped}) {
    for (const std::string& name : {path.text, path.text + ".rules"}) {
      const fs::path candidate = (folder / name).lexically_normal();
      std::error_code ignored;
      if (fs::is_regular_file(candidate, ignored) && !fs::equivalent(candidate, importer, ignored)) return candidate;
    }
  }
  throw InputError(path.span, fmt::format("cannot find `{}`", path.text),
                   "it is looked for beside this file, then among the shipped rules");
}

syntax::File read_rule_file(const std::string& path, std::vector<Diagnostic>& errors) {
  const fs::path extension = fs::path(path).extension();
  if (extension == ".json") return read_mesa_table(read_source(path));
  return parse(read_source(path), errors);
}

}  // namespace surefold
