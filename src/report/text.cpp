#include "report/text.hpp"

#include <fmt/core.h>

#include "report/summary.hpp"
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
  return fmt::format("  {}: {} = {}\n", name, type_name(value.type), value_text(value));
}

}  // namespace

std::string result_text(const RuleResult& result, bool colour) {
  std::string text =
      fmt::format("{}:{}: {}: {}{}{}\n", result.file, result.line, painted(result.verdict, colour),
                  result.name, result.reason.empty() ? "" : ": ", result.reason);
  if (const auto& example = result.counterexample) {
    for (const NamedValue& input : example->inputs) text += value_line(input.name, input.value);
    text += fmt::format("  the pattern gives {}, the replacement {} ({})\n",
                        value_text(example->pattern), value_text(example->replacement),
                        type_name(example->pattern.type));
  }
  return text;
}

std::string text_report(std::span<const RuleResult> results, bool colour) {
  std::string text;
  for (const RuleResult& result : results) {
    if (exit_status(result.verdict) != kAllWell) text += result_text(result, colour);
  }
  text += fmt::format("{} rule{}", results.size(), results.size() == 1 ? "" : "s");
  const char* separator = ": ";
  for (const Verdict verdict : kVerdicts) {
    if (const std::size_t count = count_verdict(results, verdict)) {
      text += fmt::format("{}{} {}", separator, count, painted(verdict, colour));
      separator = ", ";
    }
  }
  return text + "\n";
}

}  // namespace surefold
