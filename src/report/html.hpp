#pragma once

#include <map>
#include <span>

#include "explain/explanation.hpp"

namespace surefold {

// By the rule's place among the results.
using Explanations = std::map<std::size_t, Explanation>;

// One page that needs no other file.
std::string html_report(std::span<const RuleResult> results, const Explanations& explanations);

}  // namespace surefold
