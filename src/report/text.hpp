#pragma once

#include <span>
#include <string>

#include "prove/verdict.hpp"

namespace surefold {

// `refuted: name`, with the cause or the reason.
std::string headline(const RuleResult& result, bool colour = false);
// The lines of a counterexample, if there is one.
std::string detail_text(const RuleResult& result);

// A rule's place and verdict, with its counterexample or the reason.
std::string result_text(const RuleResult& result, bool colour = false);

// Each rule that needs attention, then the count of each verdict.
std::string text_report(std::span<const RuleResult> results, bool colour);

}  // namespace surefold
