// What every form of report says about verdicts and values.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "prove/verdict.hpp"

namespace surefold {

inline constexpr std::array kVerdicts = {Verdict::Proved,  Verdict::Approximate,
                                         Verdict::Refuted, Verdict::Vacuous,
                                         Verdict::Unknown, Verdict::Unsupported};

enum ExitStatus : int { kAllWell = 0, kFoundWrong = 1, kBadInput = 2, kUndecided = 3 };

std::string_view verdict_name(Verdict verdict);
std::size_t count_verdict(std::span<const RuleResult> results, Verdict verdict);

ExitStatus exit_status(Verdict verdict);
ExitStatus exit_status(std::span<const RuleResult> results);

// `0x1f`, `poison`, `arbitrary` or `undefined`.
std::string lane_text(const ConcreteLane& lane);
// A lane, or `[0x1, poison]`.
std::string value_text(const ConcreteValue& value);

}  // namespace surefold
