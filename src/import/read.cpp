#include "import/read.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "import/alive_file.hpp"
#include "import/mesa_script.hpp"
#include "import/mesa_table.hpp"
#include "lang/parser.hpp"
#include "support/files.hpp"
#include "support/json_source.hpp"

namespace surefold {
namespace {

namespace fs = std::filesystem;

template <class Iterator>
std::vector<std::string> rule_files_in(const fs::path& folder) {
  std::vector<std::string> files;
  try {
    for (const fs::directory_entry& entry : Iterator(folder)) {
      const bool is_hidden = entry.path().filename().string().starts_with('.');
      if (has_extension(entry.path(), ".rules") && !is_hidden && !entry.is_directory() &&
          !entry.is_other()) {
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
  std::vector<std::string> files;
  for (const char* folder : {"", "/targets", "/lowering"}) {
    std::ranges::move(rule_files_in<fs::directory_iterator>(shipped_rules_folder() + folder),
                      std::back_inserter(files));
  }
  return files;
}

void refuse_script(const syntax::Name& path) {
  if (!has_extension(path.text, ".py")) return;
  throw InputError(path.span,
                   fmt::format("`{}` is a Python file, and reading it would run it", path.text),
                   "name it on the command line, or convert it with `surefold import`");
}

std::string find_import(const syntax::Name& path, const std::string& importer) {
  const fs::path shipped = shipped_rules_folder();
  for (const fs::path& folder : {fs::path(importer).parent_path(), shipped / "ops", shipped}) {
    for (const std::string& name : {path.text, path.text + ".rules"}) {
      const fs::path candidate = (folder / name).lexically_normal();
      std::error_code ignored;
      if (!fs::is_regular_file(candidate, ignored) || fs::equivalent(candidate, importer, ignored))
        continue;
      refuse_script({candidate, path.span});
      return candidate;
    }
  }
  throw InputError(path.span, fmt::format("cannot find `{}`", path.text),
                   "it is looked for beside this file, then among the shipped rules");
}

bool is_in_rule_language(const std::string& path) {
  return !has_extension(path, ".json") && !has_extension(path, ".py") &&
         !has_extension(path, ".opt");
}

syntax::File read_rule_file(const std::string& path, std::vector<Diagnostic>& errors) {
  const Source source = read_source(path);
  if (is_in_rule_language(path)) return parse(source, errors);
  if (has_extension(path, ".opt")) return read_alive_file(source, errors);
  if (has_extension(path, ".py")) {
    return read_mesa_table(parse_json<nlohmann::json>(SourceFile(path, export_mesa_script(path))),
                           source, Places::ScriptLines);
  }
  const auto table = parse_json<nlohmann::json>(*source);
  const bool is_export =
      table.contains("format") && table.contains("source") && table["source"].is_string();
  if (is_export) return parse(std::make_shared<const SourceFile>(path, table["source"]), errors);
  return read_mesa_table(table, source, Places::TableLines);
}

}  // namespace surefold
