#include "report/explanation_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/summary.hpp"
#include "report/text.hpp"
#include "report/trace.hpp"
#include "support/text.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

constexpr std::size_t kMostInstancesListed = 16;

std::string trimmed(std::string line) { return line.erase(line.find_last_not_of(' ') + 1) + '\n'; }

std::string instance_list(const std::vector<std::string>& instances) {
  const std::size_t shown = std::min(instances.size(), kMostInstancesListed);
  return fmt::format(
      "{}{}", fmt::join(std::span(instances).first(shown), ", "),
      shown < instances.size() ? fmt::format(" and {} more", instances.size() - shown) : "");
}

}  // namespace

std::string trace_text(const Trace& trace) {
  std::string text;
  for (const auto& [name, value] : trace.inputs) {
    text += fmt::format("  {}: {} = {}\n", name, type_name(value.type), value_text(value));
  }
  const std::array sides = {trace_rows(trace.pattern, trace.replacement),
                            trace_rows(trace.replacement, trace.pattern)};
  const auto widest = [&](std::string TraceRow::*column) {
    std::size_t most = 0;
    for (const auto& rows : sides) {
      for (const TraceRow& row : rows)
        most = std::max(most, std::size_t{count_characters(row.*column)});
    }
    return most;
  };
  const std::array widths = {widest(&TraceRow::tree), widest(&TraceRow::type),
                             widest(&TraceRow::hexadecimal), widest(&TraceRow::decimal),
                             widest(&TraceRow::binary)};
  const auto line = [&](const TraceRow& row) {
    return trimmed(fmt::format("  {}{}  {:<{}}  {:>{}}  {:>{}}  {:>{}}  {}", row.tree,
                               std::string(widths[0] - count_characters(row.tree), ' '), row.type,
                               widths[1], row.hexadecimal, widths[2], row.decimal, widths[3],
                               row.binary, widths[4], row.note));
  };
  text += "\npattern\n";
  for (const TraceRow& row : sides[0]) text += line(row);
  text += "replacement\n";
  for (const TraceRow& row : sides[1]) {
    text += line(row);
    if (!row.marks.empty())
      text += line({.tree = trace.replacement.operands.empty() ? "" : "│",
                    .binary = row.marks,
                    .note = "these bits differ"});
  }
  if (!trace.meets_condition) return text + "The condition does not hold here.\n";
  return trace.is_violation ? text : text + "The rule is right here.\n";
}

std::string share_text(const FailureShare& share) {
  if (share.tried == 0) return "no random input meets the condition";
  const char* kind = share.is_exact ? "" : " random";
  if (share.failed == 0)
    return fmt::format("none of {}{} inputs without poison fails", share.tried, kind);
  return fmt::format("{} of {}{} inputs {} ({:.3g}%)", share.failed, share.tried, kind,
                     share.failed == 1 ? "fails" : "fail",
                     100.0 * static_cast<double>(share.failed) / static_cast<double>(share.tried));
}

std::string repairs_text(const Explanation& explanation) {
  const bool is_wrong = explanation.result.verdict == Verdict::Refuted;
  if (explanation.repairs.empty()) return is_wrong ? "No repair was found.\n" : "";
  std::string text =
      is_wrong ? "Repairs, each proved:\n" : "The condition is stronger than it needs to be:\n";
  unsigned number = 0;
  for (const Repair& repair : explanation.repairs) {
    text += fmt::format("  {}. {}{}\n     {}\n", ++number, repair.change,
                        repair.is_weakest ? " (weakest)" : "", repair.rule);
  }
  return text;
}

std::string explanation_text(const Explanation& explanation, bool colour) {
  const RuleResult& result = explanation.result;
  std::string text = fmt::format("{}:{}: {}\n  {}\n", printable(result.file), result.line,
                                 headline(result, colour), explanation.rule);
  if (result.holds_at_all_widths) text += "It holds at every width.\n";
  if (explanation.trace) {
    text += fmt::format("\n{}\nAt these types, {}.\n", trace_text(*explanation.trace),
                        share_text(explanation.share));
    if (explanation.fails_at.size() + explanation.holds_at.size() > 1) {
      text += fmt::format(
          "It fails at {}.\nIt holds at {}.\n", instance_list(explanation.fails_at),
          explanation.holds_at.empty() ? "no type" : instance_list(explanation.holds_at));
    }
  }
  const std::string repairs = repairs_text(explanation);
  return repairs.empty() ? text : text + "\n" + repairs;
}

}  // namespace surefold
