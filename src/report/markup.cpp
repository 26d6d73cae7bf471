#include "report/markup.hpp"

#include <fmt/core.h>

#include "support/text.hpp"

namespace surefold {

// XML can hold neither control characters nor bytes that are not UTF-8.
std::string markup_text(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    const bool is_markup = c == '&' || c == '<' || c == '>' || c == '"' || c == '\t';
    escaped += is_markup ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return escaped;
}

std::string markup_lines(std::string_view text) {
  std::string escaped;
  for (auto end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    escaped += markup_text(text.substr(0, end)) + '\n';
    text.remove_prefix(end + 1);
  }
  return escaped + markup_text(text);
}

}  // namespace surefold
