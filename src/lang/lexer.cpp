#include "lang/lexer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "support/text.hpp"

namespace surefold {
namespace {

constexpr std::size_t kMostTokens = 4'000'000;
constexpr std::size_t kLongestToken = 4'096;

constexpr auto kLongSymbols = std::to_array<std::string_view>(
    {"=>", "==", "!=", "<<", "&&", "||", ">>", "<=", ">=", "->", ".."});

std::size_t number_length(std::string_view text) {
  const bool is_hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  std::size_t end = 1;
  for (; end < text.size() && !text.substr(end).starts_with(".."); ++end) {
    const bool is_exponent_sign = !is_hexadecimal && (text[end] == '-' || text[end] == '+') &&
                                  (text[end - 1] == 'e' || text[end - 1] == 'E');
    if (!continues_name(text[end]) && !is_exponent_sign) break;
  }
  return end;
}

// Zero when the string does not end on its line, or within the longest token.
std::size_t string_length(std::string_view text) {
  for (std::size_t end = 1; end < text.size() && text[end] != '\n' && end <= kLongestToken; ++end) {
    if (text[end] == '"') return end + 1;
    if (text[end] == '\\') ++end;
  }
  return 0;
}

std::pair<TokenKind, std::size_t> first_token(std::string_view text) {
  if (is_digit(text[0])) return {TokenKind::Number, number_length(text)};
  if (starts_name(text[0])) {
    return {TokenKind::Name, std::ranges::find_if_not(text, continues_name) - text.begin()};
  }
  if (text[0] == '"' && string_length(text) != 0) return {TokenKind::String, string_length(text)};
  if (std::ranges::find(kLongSymbols, text.substr(0, 2)) != kLongSymbols.end()) {
    return {TokenKind::Symbol, 2};
  }
  std::size_t end = 1;
  while (end < text.size() && !starts_character(text[end])) ++end;
  return {TokenKind::Symbol, end};
}

}  // namespace

std::vector<Token> tokenize(const SourceFile& source) {
  const std::string_view text = source.text();
  std::vector<Token> tokens;
  std::uint32_t last_end = 0;
  for (std::size_t at = 0; at < text.size();) {
    if (text[at] == ' ' || (text[at] >= '\t' && text[at] <= '\r')) {
      ++at;
    } else if (text.substr(at).starts_with("//")) {
      at = text.find_first_of("\r\n", at);
    } else {
      const auto [kind, length] = first_token(text.substr(at));
      const Span span = span_of(source, text.substr(at, length));
      if (length > kLongestToken)
        throw InputError(span, fmt::format("a word has at most {} characters", kLongestToken));
      if (tokens.size() == kMostTokens)
        throw InputError(span, fmt::format("a file has at most {} tokens", kMostTokens));
      tokens.push_back({kind, text_of(span), span});
      last_end = at += length;
    }
  }
  tokens.push_back({TokenKind::End, {}, {&source, last_end, 0}});
  return tokens;
}

bool is_name(std::string_view text) {
  return !text.empty() && starts_name(text[0]) && std::ranges::all_of(text, continues_name);
}

std::string quote(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '"' || c == '\\') escaped += '\\';
    escaped += c;
  }
  return '"' + printable(escaped) + '"';
}

std::string unquote(std::string_view token) {
  std::string text;
  for (std::size_t at = 1; at + 1 < token.size(); ++at) {
    const bool is_escape = token[at] == '\\';
    char c = token[is_escape ? ++at : at];
    if (is_escape && c == 'x' && at + 3 < token.size()) {
      unsigned char byte = 0;
      if (std::from_chars(&token[at + 1], &token[at + 3], byte, 16).ptr == &token[at + 3]) {
        c = static_cast<char>(byte);
        at += 2;
      }
    }
    text += c;
  }
  return text;
}

}  // namespace surefold
