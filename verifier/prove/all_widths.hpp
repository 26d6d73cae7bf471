#pragma once

#include "ruleset/rule_set.hpp"

namespace surefold {

// Whether the rule is right at every width that its literals fit. False means only that this was
// not shown: it takes a rule over one integer type, made of sums, constant multiples, bitwise
// operations, comparisons and selects. `sample` is any instance of the rule.
bool holds_at_all_widths(const RuleSet& rules, const Rule& rule, const Instance& sample);

}  // namespace surefold
