// Reading rules from files of any format.
#pragma once

#include <string>
#include <vector>

#include "ruleset/rule_set.hpp"

namespace surefold {

struct LoadOptions {
  std::string dialect;            // for files that name none; empty is core
  std::vector<unsigned> widths;   // of the class `int`; empty is 8, 16, 32 and 64
  std::vector<std::string> only;  // globs, of which a rule's name must match one; empty is all
  bool keeps_syntax = false;      // fills in Rule::written

  bool picks(const std::string& rule_name) const;
};

// Reads files and folders, or the shipped database when there are none. Files of one dialect make
// one rule set, in the order of `paths`. Throws an InputError with every error found.
std::vector<RuleSet> load_rules(const std::vector<std::string>& paths, const LoadOptions& options);

// The operations of a dialect alone, without reading a rule.
RuleSet load_dialect(const LoadOptions& options);

// Reads text in the rule language that is not in a file. It sees the operations, `def`s and
// features of the files in `context`, but the set has none of their rules. Where the text names no
// dialect or widths, it takes those of the first such file.
RuleSet load_rules_from_text(const std::string& text, const LoadOptions& options = {},
                             const std::vector<std::string>& context = {});

}  // namespace surefold
