#include "driver/named_rule.hpp"

#include <fmt/core.h>

namespace surefold {

std::vector<RuleSet> load_named_rule(const std::string& name, const std::vector<std::string>& paths,
                                     const LoadOptions& options) {
  LoadOptions loading = options;
  loading.keeps_syntax = true;
  loading.only = {name, name + ".*"};
  std::vector<RuleSet> sets = load_rules(paths, loading);
  std::erase_if(sets, [](const RuleSet& rules) { return rules.rules.empty(); });
  if (!sets.empty()) return sets;

  std::vector<std::string> names;
  for (const RuleSet& rules : load_rules(paths, options)) {
    for (const Rule& rule : rules.rules) names.push_back(rule.name);
  }
  throw InputError(fmt::format("no rule is called `{}`", name), did_you_mean(name, names));
}

}  // namespace surefold
