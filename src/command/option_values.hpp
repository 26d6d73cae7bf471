// Values of options that have parts. What does not parse is an InputError.
#pragma once

#include <string>
#include <vector>

#include "report/json.hpp"
#include "ruleset/rule_set.hpp"

namespace surefold {

// `a,b` as its parts, without blanks or empty ones.
std::vector<std::string> split_list(const std::string& list);

// `8,16` or `1..64`, in any mix.
std::vector<unsigned> parse_widths(const std::string& text);

// `iadd,imul`, of `--ops`.
std::vector<OpId> parse_instructions(const std::string& list, const RuleSet& rules);

// `I/N`.
Shard parse_shard(const std::string& text);

}  // namespace surefold
