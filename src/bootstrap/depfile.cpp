#include "bootstrap/depfile.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <set>

#include "support/files.hpp"

namespace surefold {
namespace {

namespace fs = std::filesystem;

// Make has no escape for a line end, and would run what follows a `;`.
std::string make_escaped(const fs::path& path) {
  const std::string text = fs::absolute(path).lexically_normal();
  if (text.find_first_of("\t\n\r;\\") != std::string::npos)
    throw InputError(fmt::format("a depfile cannot name `{}`", text), "rename it");
  std::string escaped;
  for (const char c : text) {
    if (c == ' ' || c == '#' || c == ':') escaped += '\\';
    escaped.append(c == '$' ? 2 : 1, c);
  }
  return escaped;
}

}  // namespace

// A folder stands for the files that may be added to it.
std::string depfile_text(const std::string& output, const RuleSet& rules,
                         const PassOptions& options) {
  std::set<std::string> inputs;
  for (const Source& source : rules.sources) {
    if (fs::exists(source->path())) inputs.insert(make_escaped(source->path()));
  }
  std::vector<std::string> roots = options.paths;
  if (fs::exists(options.target)) roots.push_back(options.target);
  roots.push_back(shipped_rules_folder());
  for (const std::string& root : roots) {
    inputs.insert(make_escaped(root));
    if (!fs::is_directory(root)) continue;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root)) {
      if (entry.is_directory() || has_extension(entry.path(), ".json"))
        inputs.insert(make_escaped(entry));
    }
  }
  std::string text = make_escaped(output) + ":";
  for (const std::string& input : inputs) text += " \\\n  " + input;
  return text + "\n";
}

}  // namespace surefold
