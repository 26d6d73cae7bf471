// `:load`, `:rule` and `:save`.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <iomanip>
#include <sstream>

#include "command/command.hpp"
#include "driver/named_rule.hpp"
#include "import/read.hpp"
#include "lang/printer.hpp"
#include "repl/session.hpp"
#include "report/json.hpp"
#include "report/text.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace surefold {

std::string Session::load(const std::string& path) {
  refuse_script({path});
  std::vector<RuleResult> results;
  std::vector<std::string> names;
  for (const RuleSet& rules : load_rules({path}, bench_.options)) {
    const CheckedRules checked(rules, {.solver = solver_});
    results.insert(results.end(), checked.results().begin(), checked.results().end());
    for (const Operation& operation : rules.operations) names.push_back(operation.name);
    for (const Rule& rule : rules.rules) names.push_back(rule.name);
  }
  for (const std::string& name : names) {
    if (std::ranges::count(names_, name) == 0) names_.push_back(name);
  }
  if (std::ranges::count(bench_.files, path) == 0) bench_.files.push_back(path);
  return speaks_json_ ? json_report(results) : text_report(results, wants_colour());
}

std::string Session::pick(const std::string& name) {
  const RuleSet rules = std::move(load_named_rule(name, bench_.files, bench_.options).front());
  const std::string text = to_text(*rules.rules[0].written);
  return (speaks_json_ ? "" : text + "\n") + study(bench_.around(rules, rules.rules[0]), text);
}

std::string Session::save(const std::string& path) {
  std::ostringstream text;
  if (!bench_.options.dialect.empty()) text << "dialect " << bench_.options.dialect << ";\n";
  for (const std::string& file : bench_.files) {
    std::error_code missing;
    // Only what was typed is written, so the loaded file's own rules would be lost.
    if (std::filesystem::equivalent(file, path, missing))
      throw InputError(fmt::format("`{}` is loaded; save to another file", path));
    if (has_extension(file, ".rules"))
      text << "import "
           << std::quoted(
                  std::filesystem::proximate(file, std::filesystem::absolute(path).parent_path())
                      .string())
           << ";\n";
  }
  text << bench_.preamble;
  for (const auto& [name, rule] : kept_rules_) text << rule << '\n';
  write_file(path, text.str());
  return speaks_json_ ? ""
                      : fmt::format("saved {} to {}\n", counted(kept_rules_.size(), "rule"), path);
}

}  // namespace surefold
