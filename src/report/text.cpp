#include "report/text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "report/summary.hpp"
#include "support/text.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

std::string painted(Verdict verdict, bool colour) {
  constexpr int kRed = 31;
  constexpr int kGreen = 32;
  constexpr int kYellow = 33;
  if (!colour) return std::string(verdict_name(verdict));
  const ExitStatus status = exit_status(verdict);
  const int code = status == kAllWell ? kGreen : status == kFoundWrong ? kRed : kYellow;
  return fmt::format("\x1b[1;{}m{}\x1b[0m", code, verdict_name(verdict));
}

std::string value_line(std::string_view name, const ConcreteValue& value) {
  return fmt::format("  {}: {} = {}\n", printable(name), type_name(value.type), value_text(value));
}

}  // namespace

std::string detail_text(const RuleResult& result) {
  const std::optional<Counterexample>& example = result.counterexample;
  if (!example) return {};
  std::string text;
  for (const NamedValue& input : example->inputs) text += value_line(input.name, input.value);
  return text + fmt::format("  the pattern gives {}, the replacement {} ({})\n",
                            value_text(example->pattern), value_text(example->replacement),
                            type_name(example->pattern.type));
}

std::string headline(const RuleResult& result, bool colour) {
  const std::string_view remark =
      result.counterexample ? cause_phrase(result.cause) : result.reason;
  return fmt::format("{}: {}{}{}", painted(result.verdict, colour), printable(result.name),
                     remark.empty() ? "" : ": ", printable(remark));
}

std::string result_text(const RuleResult& result, bool colour) {
  return fmt::format(
      "{}:{}: {}\n{}{}", printable(result.file), result.line, headline(result, colour),
      detail_text(result),
      result.how_to_explain.empty() ? "" : "  more: " + printable(result.how_to_explain) + "\n");
}

std::string text_report(std::span<const RuleResult> results, bool colour) {
  std::string text;
  std::string causes;
  // Plain wrong answers come first, and the milder causes after them.
  for (const Cause cause : kCauses) {
    std::size_t count = 0;
    for (const RuleResult& result : results) {
      if (result.cause != cause) continue;
      ++count;
      if (exit_status(result) != kAllWell) text += result_text(result, colour);
    }
    if (count != 0 && cause != Cause::Value) {
      causes += fmt::format("  {} refuted {}\n", count, cause_phrase(cause));
    }
  }
  text += counted(results.size(), "rule");
  const char* separator = ": ";
  for (const Verdict verdict : kVerdicts) {
    if (const std::size_t count = count_verdict(results, verdict)) {
      text += fmt::format("{}{} {}", separator, count, painted(verdict, colour));
      separator = ", ";
    }
  }
  if (const auto known = std::ranges::count(results, true, &RuleResult::is_in_baseline)) {
    text += fmt::format(" ({} in the baseline)", known);
  }
  return text + "\n" + causes;
}

}  // namespace surefold
