#include "report/html.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "report/markup.hpp"
#include "report/summary.hpp"
#include "report/text.hpp"
#include "report/trace.hpp"

namespace surefold {
namespace {

constexpr std::string_view kHead = R"(<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Surefold rule check</title>
<style>
:root { color-scheme: light dark; --bad: #d1383d; --good: #26894a; --open: #b07d10; --line: #8884; }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 72em; margin: 1.5em auto; padding: 0 1em; }
h1 { font-size: 1.3em; }
form { display: flex; flex-wrap: wrap; gap: .5em 1.2em; align-items: center; margin-bottom: 1em; }
input[type=search] { flex: 1; min-width: 12em; font: inherit; padding: .2em .5em; }
details { border-top: 1px solid var(--line); padding: .35em 0; overflow-x: auto; }
summary { cursor: pointer; }
summary b { display: inline-block; width: 7em; }
small, .note, th { opacity: .7; }
.status0 { color: var(--good); } .status1 { color: var(--bad); } .status3 { color: var(--open); }
pre, table { font: 13px/1.35 ui-monospace, monospace; margin: .5em 0 .5em 1.2em; }
pre { white-space: pre-wrap; }
table { border-collapse: collapse; }
td, th { padding: 0 1.3em 0 0; white-space: pre; text-align: right; }
td:first-child, th, .note { text-align: left; }
th { padding-top: .5em; }
mark { background: var(--bad); color: white; }
</style>
<h1>Surefold rule check</h1>
)";

constexpr std::string_view kScript = R"(<script>
const form = document.forms[0];
function filter() {
  const words = form.search.value.toLowerCase();
  for (const rule of document.querySelectorAll("details")) {
    rule.hidden = !form[rule.className].checked || !rule.textContent.toLowerCase().includes(words);
  }
}
form.oninput = filter;
form.onsubmit = () => false;
filter();
</script></html>
)";

std::string marked_bits(const TraceRow& row) {
  std::string html;
  for (std::size_t i = 0; i < row.binary.size(); ++i) {
    const bool differs = i < row.marks.size() && row.marks[i] == '^';
    html += differs ? fmt::format("<mark>{}</mark>", row.binary[i]) : std::string(1, row.binary[i]);
  }
  return html;
}

std::string side_html(const char* title, const TraceNode& root, const TraceNode& other_root) {
  std::string html = fmt::format("<tr><th>{}\n", title);
  for (const TraceRow& row : trace_rows(root, other_root)) {
    html +=
        fmt::format("<tr><td>{}<td>{}<td>{}<td>{}<td>{}<td class=note>{}\n", markup_text(row.tree),
                    row.type, row.hexadecimal, row.decimal, marked_bits(row), row.note);
  }
  return html;
}

std::string rule_html(const RuleResult& result, const Explanation* explanation, bool is_open) {
  const std::string_view remark =
      result.counterexample ? cause_phrase(result.cause) : result.reason;
  std::string html = fmt::format(
      "<details class={0}{1}><summary><b class=status{2}>{0}</b> {3} <small>{4}:{5} "
      "{6}{7}</small></summary>\n",
      verdict_name(result.verdict), is_open ? " open" : "",
      static_cast<int>(exit_status(result.verdict)), markup_text(result.name),
      markup_text(result.file), result.line, markup_text(remark),
      result.is_in_baseline ? " (in the baseline)" : "");
  if (explanation != nullptr)
    html += fmt::format("<pre>{}</pre>\n", markup_text(explanation->rule));
  if (explanation != nullptr && explanation->trace) {
    const Trace& trace = *explanation->trace;
    html +=
        fmt::format("<table>{}{}</table>\n", side_html("pattern", trace.pattern, trace.replacement),
                    side_html("replacement", trace.replacement, trace.pattern));
  } else {
    html += fmt::format("<pre>{}{} instances, {:.1f} ms{}</pre>\n",
                        markup_lines(detail_text(result)), result.instances, result.seconds * 1000,
                        result.holds_at_all_widths ? ", and every other width" : "");
  }
  return html + "</details>\n";
}

}  // namespace

std::string html_report(std::span<const RuleResult> results, const Explanations& explanations) {
  const bool is_all_well = exit_status(results) == kAllWell;
  std::string html = std::string(kHead) + "<form>\n";
  for (const Verdict verdict : kVerdicts) {
    const std::size_t count = count_verdict(results, verdict);
    if (count == 0) continue;
    html +=
        fmt::format("<label class=status{0}><input type=checkbox name={1}{2}> {3} {1}</label>\n",
                    static_cast<int>(exit_status(verdict)), verdict_name(verdict),
                    is_all_well || exit_status(verdict) != kAllWell ? " checked" : "", count);
  }
  html +=
      "<input type=search name=search aria-label=Filter placeholder=\"Filter by name, file, "
      "operation or cause\"></form>\n";

  // The worst come first, and those are open.
  const auto rank = [&](std::size_t i) {
    const ExitStatus status = exit_status(results[i]);
    return std::pair(status == kFoundWrong  ? 0
                     : status == kUndecided ? 1
                                            : 2,
                     -static_cast<int>(results[i].cause));
  };
  std::vector<std::size_t> order(results.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, rank);
  for (const std::size_t i : order) {
    const auto explanation = explanations.find(i);
    html +=
        rule_html(results[i], explanation == explanations.end() ? nullptr : &explanation->second,
                  rank(i).first == 0 && rank(i) == rank(order[0]));
  }
  return html + std::string(kScript);
}

}  // namespace surefold
