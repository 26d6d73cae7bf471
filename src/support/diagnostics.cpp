#include "support/diagnostics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace surefold {
namespace {

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
constexpr std::size_t kLongestShownLine = 400;

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) != 0x80; }

unsigned count_characters(std::string_view text) {
  return static_cast<unsigned>(std::ranges::count_if(text, starts_character));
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

SourceFile::SourceFile(std::string path, std::string text)
    : path_(std::move(path)), text_(std::move(text)), line_starts_{0} {
  if (text_.starts_with(kByteOrderMark)) text_.erase(0, kByteOrderMark.size());
  for (auto end = text_.find('\n'); end != std::string::npos; end = text_.find('\n', end + 1)) {
    line_starts_.push_back(end + 1);
  }
}

Position SourceFile::position(std::size_t offset) const {
  const auto next = std::ranges::upper_bound(line_starts_, offset);
  const std::size_t start = *(next - 1);
  return {static_cast<unsigned>(next - line_starts_.begin()),
          count_characters(text().substr(start, offset - start)) + 1};
}

std::string_view SourceFile::line(unsigned number) const {
  const std::string_view rest = text().substr(line_starts_[number - 1]);
  return rest.substr(0, rest.find_first_of("\r\n"));
}

Diagnostic::Diagnostic(std::string what, std::string how_to_mend)
    : message(std::move(what)), hint(std::move(how_to_mend)) {}

Diagnostic::Diagnostic(Span span, std::string what, std::string how_to_mend)
    : Diagnostic(std::move(what), std::move(how_to_mend)) {
  if (span.file == nullptr) return;
  path = span.file->path();
  position = span.file->position(span.offset);
  const std::string_view line = span.file->line(position.line);
  if (line.size() <= kLongestShownLine) source_line = line;
  const std::string_view marked = span.file->text().substr(span.offset, span.length);
  marked_length = std::max(1U, count_characters(marked.substr(0, marked.find_first_of("\r\n"))));
}

std::string Diagnostic::render() const {
  std::string text;
  if (!path.empty()) text = fmt::format("{}:{}:{}: ", path, position.line, position.column);
  text += fmt::format("error: {}\n", message);
  if (!source_line.empty()) {
    text += fmt::format("  {}\n  {}{:~<{}}\n", source_line,
                        padding_before(source_line, position.column), '^', marked_length);
  }
  if (!hint.empty()) text += fmt::format("  {}\n", hint);
  return text;
}

InputError::InputError(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(render_all(diagnostics)), diagnostics_(std::move(diagnostics)) {}

InputError::InputError(std::string message, std::string hint)
    : InputError(Span{}, std::move(message), std::move(hint)) {}

InputError::InputError(Span span, std::string message, std::string hint)
    : InputError(std::vector{Diagnostic(span, std::move(message), std::move(hint))}) {}

std::string did_you_mean(std::string_view name, std::span<const std::string> candidates) {
  std::size_t best_distance = name.size() / 3 + 2;
  const std::string* best = nullptr;
  for (const std::string& candidate : candidates) {
    if (name.size() >= candidate.size() + best_distance) continue;
    const std::size_t distance = edit_distance(name, candidate);
    if (distance < best_distance && distance < std::max(name.size(), candidate.size())) {
      best_distance = distance;
      best = &candidate;
    }
  }
  return best == nullptr ? std::string() : fmt::format("did you mean `{}`?", *best);
}

}  // namespace surefold
