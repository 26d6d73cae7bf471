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

inline constexpr std::array kCauses = {Cause::Value,     Cause::OneBit,        Cause::InnerChoice,
                                       Cause::Precision, Cause::NanOrInfinity, Cause::SignOfZero};

enum ExitStatus : int { kAllWell = 0, kFoundWrong = 1, kBadInput = 2, kUndecided = 3 };

std::string_view verdict_name(Verdict verdict);
// `sign_of_zero`, and "only in the sign of zero"; a plain wrong value has no such phrase.
std::string_view cause_name(Cause cause);
std::string_view cause_phrase(Cause cause);
std::size_t count_verdict(std::span<const RuleResult> results, Verdict verdict);

ExitStatus exit_status(Verdict verdict);
// What the baseline holds does not count.
ExitStatus exit_status(const RuleResult& result);
ExitStatus exit_status(std::span<const RuleResult> results);

// `0x1f`, `poison`, `arbitrary` or `undefined`.
std::string lane_text(const ConcreteLane& lane);
// A lane, or `[0x1, poison]`.
std::string value_text(const ConcreteValue& value);

}  // namespace surefold
