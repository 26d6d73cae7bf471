#include "report/summary.hpp"

#include <algorithm>

#include "support/type_names.hpp"

namespace surefold {

std::string_view verdict_name(Verdict verdict) {
  constexpr std::array<std::string_view, kVerdicts.size()> kNames = {
      "proved", "approximate", "refuted", "vacuous", "unknown", "unsupported"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

std::string_view cause_name(Cause cause) {
  constexpr std::array<std::string_view, kCauses.size()> kNames = {
      "sign_of_zero", "nan_or_infinity", "precision", "inner_choice", "one_bit", "value"};
  return kNames.at(static_cast<std::size_t>(cause));
}

std::string_view cause_phrase(Cause cause) {
  constexpr std::array<std::string_view, kCauses.size()> kPhrases = {
      "only in the sign of zero", "only at NaN or infinity",
      "only in precision",        "only where a matched result is arbitrary",
      "only at one-bit integers", ""};
  return kPhrases.at(static_cast<std::size_t>(cause));
}

std::size_t count_verdict(std::span<const RuleResult> results, Verdict verdict) {
  return std::ranges::count(results, verdict, &RuleResult::verdict);
}

ExitStatus exit_status(Verdict verdict) {
  if (verdict == Verdict::Refuted || verdict == Verdict::Vacuous) return kFoundWrong;
  return verdict == Verdict::Unknown || verdict == Verdict::Unsupported ? kUndecided : kAllWell;
}

ExitStatus exit_status(const RuleResult& result) {
  return result.is_in_baseline ? kAllWell : exit_status(result.verdict);
}

ExitStatus exit_status(std::span<const RuleResult> results) {
  ExitStatus worst = kAllWell;
  for (const RuleResult& result : results) {
    const ExitStatus status = exit_status(result);
    if (status != kAllWell && worst != kFoundWrong) worst = status;
  }
  return worst;
}

std::string lane_text(const ConcreteLane& lane) {
  switch (lane.state) {
    case ConcreteLane::State::Poison: return "poison";
    case ConcreteLane::State::Arbitrary: return "arbitrary";
    case ConcreteLane::State::Undefined: return "undefined";
    default: return hexadecimal(lane.bits);
  }
}

std::string value_text(const ConcreteValue& value) {
  if (!value.type.is_vector()) return lane_text(value.lanes[0]);
  std::string text;
  for (const ConcreteLane& lane : value.lanes)
    text += (text.empty() ? "[" : ", ") + lane_text(lane);
  return text + "]";
}

}  // namespace surefold
