// What `superopt` and the REPL's `:superopt` share: the costs, the problem and the report.
#pragma once

#include "command/command.hpp"
#include "explain/workbench.hpp"
#include "synth/superoptimize.hpp"

namespace surefold {

struct SearchSetting {
  void add_to(std::vector<Option>& options);

  // The workbench with the files that define the target's instructions.
  Workbench widened(Workbench bench) const;
  // Shows progress on a terminal. `rules` must outlive the options.
  SearchOptions options(const RuleSet& rules) const;

  std::string operations;
  std::string target;
  std::string feature_changes;
  double timeout_seconds = 60;
  unsigned jobs = 0;
};

// The instance at which open types are 32 bits wide, or as near as they come.
Instance usual_instance(const RuleSet& rules, const Rule& rule);

// Of a set that `Workbench::read_expression` gave.
Problem problem_of(const RuleSet& rules);

struct SearchReport {
  std::string expression;
  std::string function;  // the same as `.sir`, if the input was that
  std::string rule;      // the general rule, if one was asked for and found
  std::optional<unsigned> input_cost;
  SearchResult result;
  double seconds = 0;

  std::string text() const;
  std::string json() const;
};

SearchReport search(const RuleSet& rules, const Problem& problem, const SearchOptions& options);

}  // namespace surefold
