// Finding rule files, and reading each format into the rule language's syntax.
#pragma once

#include <string>
#include <vector>

#include "lang/syntax.hpp"

namespace surefold {

// The path itself, or for a folder each `.rules` file below it, in the order of their names.
std::vector<std::string> rule_files(const std::string& path);

// The families of rules, then each target's own, and last the lowerings that serve any.
std::vector<std::string> shipped_rule_files();

// Throws if this is a Python file, which only the command line may name.
void refuse_script(const syntax::Name& path);

// Looks beside the importing file, then among the shipped rules. `.rules` may be left out.
std::string find_import(const syntax::Name& path, const std::string& importer);

bool is_in_rule_language(const std::string& path);

// The extension picks the format. Throws if nothing can be read, and otherwise adds to `errors`.
syntax::File read_rule_file(const std::string& path, std::vector<Diagnostic>& errors);

}  // namespace surefold
