#include "lang/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "lang/printer.hpp"

namespace surefold {
namespace {

constexpr std::size_t kColumns = 100;
constexpr std::size_t kStep = 2;

std::string_view trim_end(std::string_view text) {
  return text.substr(0, text.find_last_not_of(" \t\r") + 1);
}

// What it costs to break at a space: least after `in`, then before the weakest operator.
std::optional<int> break_cost(std::string_view text, std::size_t space) {
  constexpr auto kOperators =
      std::to_array<std::string_view>({": ", "? ", "|| ", "&& ", "| ", "^ ", "& ", "+ "});
  if (text.substr(0, space).ends_with(" in") && !text.starts_with("for ")) return 0;
  if (text[space - 1] == ',') return 1;
  for (std::size_t i = 0; i < kOperators.size(); ++i) {
    if (text.substr(space + 1).starts_with(kOperators[i])) return 2 + i;
  }
  return std::nullopt;
}

// The last of the cheapest places that fit, or else the first one past the room.
std::size_t find_break(std::string_view text, std::size_t room) {
  constexpr int kLevelCost = 10;
  std::size_t best = std::string_view::npos;
  int least = 0;
  int depth = 0;
  for (std::size_t i = 1; i + 1 < text.size() && (i <= room || best == std::string_view::npos);
       ++i) {
    const char before = text[i - 1];
    if (before == '"') break;
    depth += static_cast<int>(before == '(' || before == '[') -
             static_cast<int>(before == ')' || before == ']');
    const std::optional<int> own = text[i] == ' ' ? break_cost(text, i) : std::nullopt;
    if (!own) continue;
    const int cost = *own + depth * kLevelCost + (i < room / 4 && *own != 0 ? 2 * kLevelCost : 0);
    if (best == std::string_view::npos || cost <= least) {
      best = i;
      least = cost;
    }
  }
  return best;
}

class Layout {
 public:
  explicit Layout(std::string_view source) : source_(source) {}

  std::string run(const std::vector<syntax::Item>& items) {
    add_items(items, 0);
    if (done_ != 0 || items.empty()) add_gap(source_.size(), 0);
    return std::move(text_);
  }

 private:
  void add_items(const std::vector<syntax::Item>& items, std::size_t indent) {
    for (const syntax::Item& item : items) {
      const auto* block = std::get_if<syntax::Block>(&item.content);
      const bool was_written = item.span.file != nullptr;
      const std::size_t end = item.span.offset + item.span.length;
      if (was_written ? add_gap(item.span.offset, indent) : block != nullptr) add_blank_line();
      const std::string_view written =
          was_written ? take_until(block != nullptr ? block->inside : end) : "";
      if (written.find("//") == std::string_view::npos) {
        add_clauses(clauses_of(item), indent);
      } else {
        add_as_written(written, indent);
      }
      if (block == nullptr) continue;
      add_items(block->items, indent + kStep);
      if (was_written) {
        add_gap(end - 1, indent + kStep);
        take_until(end);
      }
      add_line("}", indent);
    }
  }

  std::string_view take_until(std::size_t end) {
    const std::string_view taken = source_.substr(done_, end - done_);
    done_ = end;
    return taken;
  }

  // Adds the comments between two items, and tells whether a blank line ends them.
  bool add_gap(std::size_t end, std::size_t indent) {
    std::string_view gap = take_until(end);
    for (std::size_t start = gap.find("//");; start = gap.find("//")) {
      const std::string_view space = gap.substr(0, start);
      const auto line_ends =
          std::max(std::ranges::count(space, '\n'), std::ranges::count(space, '\r'));
      if (start == std::string_view::npos) return line_ends > 1;
      gap.remove_prefix(start);
      const std::string_view comment = gap.substr(0, gap.find_first_of("\r\n"));
      gap.remove_prefix(comment.size());
      if (line_ends > 1) add_blank_line();
      if (line_ends == 0 && !text_.empty()) {
        text_.insert(text_.size() - 1, fmt::format("  {}", trim_end(comment)));
      } else {
        add_line(trim_end(comment), indent);
      }
    }
  }

  void add_blank_line() {
    if (!text_.empty() && !text_.ends_with("{\n")) text_ += '\n';
  }

  void add_line(std::string_view line, std::size_t indent) {
    text_.append(indent, ' ').append(line) += '\n';
  }

  void add_as_written(std::string_view written, std::size_t indent) {
    for (std::size_t end = 0; end != std::string_view::npos; indent = 0) {
      end = written.find_first_of("\r\n");
      if (end != std::string_view::npos && written.substr(end).starts_with("\r\n")) ++end;
      add_line(trim_end(written.substr(0, end)), indent);
      written.remove_prefix(end + 1);
    }
  }

  void add_wrapped(std::string_view line, std::size_t indent) {
    const std::size_t continued = std::min(indent + 2 * kStep, kColumns / 2);
    while (indent + line.size() > kColumns) {
      const std::size_t end = find_break(line, kColumns - std::min(indent, kColumns / 2));
      if (end == std::string_view::npos) break;
      add_line(line.substr(0, end), indent);
      if (!line.starts_with("let ") || !line.substr(0, end).ends_with(" in")) indent = continued;
      line.remove_prefix(end + 1);
    }
    add_line(line, indent);
  }

  // The first two clauses share a line if they fit, and so do the rest of a rule.
  void add_clauses(const std::vector<std::string>& clauses, std::size_t indent) {
    const auto add_together = [&](std::size_t first, std::size_t end, std::size_t at) {
      const std::string line =
          fmt::to_string(fmt::join(std::span(clauses).subspan(first, end - first), " "));
      if (at + line.size() <= kColumns) add_line(line, at);
      return at + line.size() <= kColumns;
    };
    const bool is_definition = clauses[0].ends_with('=');
    const bool has_many_edges = is_definition && clauses.size() > 3;
    if (!has_many_edges && add_together(0, clauses.size(), indent)) return;
    std::size_t next = 2;
    if (!is_definition || !add_together(0, next, indent)) {
      add_wrapped(clauses[0], indent);
      next = is_definition ? 1 : clauses.size();
      while (next > 1 && !add_together(1, next, indent + kStep))
        next = std::min<std::size_t>(next - 1, 3);
    }
    for (; next < clauses.size(); ++next) add_wrapped(clauses[next], indent + kStep);
  }

  std::string_view source_;
  std::size_t done_ = 0;  // of the source
  std::string text_;
};

}  // namespace

std::string lay_out(const syntax::File& file) {
  return Layout(file.source->text()).run(file.items);
}

}  // namespace surefold
