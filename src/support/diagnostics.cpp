#include "support/diagnostics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "support/text.hpp"

namespace surefold {
namespace {

constexpr std::size_t kLongestShownLine = 400;
constexpr std::size_t kLongestMessage = 2'000;
constexpr std::size_t kLongestMistypedName = 100;

std::string shortened(std::string text) {
  if (text.size() <= kLongestMessage) return text;
  return text.substr(0, kLongestMessage) + "...";
}

// Keeps the line's tabs, so that the marker lines up at any tab width.
std::string padding_before(std::string_view line, unsigned column) {
  std::string padding;
  for (const char byte : line) {
    if (padding.size() + 1 >= column) break;
    if (starts_character(byte)) padding += byte == '\t' ? '\t' : ' ';
  }
  return padding;
}

// Counts a swap of neighbours as one edit, as typing errors go.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                             cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[a.size()][b.size()];
}

std::string render_all(const std::vector<Diagnostic>& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += diagnostic.render();
  return text;
}

}  // namespace

Diagnostic::Diagnostic(std::string what, std::string how_to_mend)
    : message(shortened(std::move(what))), hint(shortened(std::move(how_to_mend))) {}

Diagnostic::Diagnostic(Span span, std::string what, std::string how_to_mend)
    : Diagnostic(std::move(what), std::move(how_to_mend)) {
  if (span.file == nullptr) return;
  path = span.file->path();
  position = span.file->position(span.offset);
  const std::string_view line = span.file->line(position.line, kLongestShownLine + 1);
  if (line.size() <= kLongestShownLine) source_line = line;
  const std::string_view marked = text_of(span).substr(0, kLongestShownLine);
  marked_length = std::max(1U, count_characters(marked.substr(0, marked.find_first_of("\r\n"))));

  // A character that looks like another, or like nothing, is the likeliest cause of any error that
  // starts or ends at it.
  for (const std::size_t offset : {span.offset + span.length, span.offset}) {
    const std::string_view next = span.file->text().substr(offset, 4);
    if (!next.empty() && !is_plain(next[0])) hint = describe_odd_character(next);
  }
}

std::string Diagnostic::render() const {
  std::string text;
  if (!path.empty())
    text = fmt::format("{}:{}:{}: ", printable(path), position.line, position.column);
  text += fmt::format("error: {}\n", printable(message));
  if (!source_line.empty()) {
    text += fmt::format("  {}\n  {}{:~<{}}\n", printable(source_line),
                        padding_before(source_line, position.column), '^', marked_length);
  }
  if (!hint.empty()) text += fmt::format("  {}\n", printable(hint));
  return text;
}

InputError::InputError(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(render_all(diagnostics)), diagnostics_(std::move(diagnostics)) {}

InputError::InputError(std::string message, std::string hint)
    : InputError(Span{}, std::move(message), std::move(hint)) {}

InputError::InputError(Span span, std::string message, std::string hint)
    : InputError(std::vector{Diagnostic(span, std::move(message), std::move(hint))}) {}

void require_ascii(Span span) {
  const std::string_view text = text_of(span);
  const std::size_t plain = std::ranges::find_if_not(text, is_plain) - text.begin();
  if (plain == text.size()) return;
  throw InputError(span_of(*span.file, text.substr(plain, 0)),
                   "this character has no meaning here");
}

std::string did_you_mean(std::string_view name, std::span<const std::string> candidates) {
  if (name.size() > kLongestMistypedName) return {};
  std::size_t best_distance = name.size() / 3 + 2;
  const std::string* best = nullptr;
  for (const std::string& candidate : candidates) {
    const std::size_t longer = std::max(name.size(), candidate.size());
    if (longer - std::min(name.size(), candidate.size()) >= best_distance) continue;
    const std::size_t distance = edit_distance(name, candidate);
    if (distance < best_distance && distance < longer) {
      best_distance = distance;
      best = &candidate;
    }
  }
  return best == nullptr ? std::string() : fmt::format("did you mean `{}`?", *best);
}

}  // namespace surefold
