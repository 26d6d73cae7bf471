#include "report/junit.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "report/markup.hpp"
#include "report/summary.hpp"
#include "report/text.hpp"

namespace surefold {
namespace {

std::string test_case(const RuleResult& result) {
  const std::string start = fmt::format(
      R"(    <testcase name="{0}" classname="{1}" file="{1}" line="{2}" time="{3:.6f}")",
      markup_text(result.name), markup_text(result.file), result.line, result.seconds);
  const ExitStatus status = exit_status(result.verdict);
  if (status == kAllWell) return start + "/>\n";
  const char* element = result.is_in_baseline   ? "skipped"
                        : status == kFoundWrong ? "failure"
                                                : "error";
  return fmt::format("{0}>\n      <{1} message=\"{2}\">{3}</{1}>\n    </testcase>\n", start,
                     element, markup_text(headline(result)), markup_lines(result_text(result)));
}

}  // namespace

std::string junit_report(std::span<const RuleResult> results) {
  const auto count = [&](ExitStatus status) {
    return std::ranges::count(results, status,
                              [](const RuleResult& result) { return exit_status(result); });
  };
  std::string text = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"surefold\" "
      "tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n",
      results.size(), count(kFoundWrong), count(kUndecided),
      std::ranges::count(results, true, &RuleResult::is_in_baseline));
  for (const RuleResult& result : results) text += test_case(result);
  return text + "  </testsuite>\n</testsuites>\n";
}

}  // namespace surefold
