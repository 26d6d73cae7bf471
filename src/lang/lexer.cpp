#include "lang/lexer.hpp"

#include <algorithm>
#include <array>

namespace surefold {
namespace {

constexpr auto kLongSymbols = std::to_array<std::string_view>(
    {"=>", "==", "!=", "<<", "&&", "||", ">>", "<=", ">=", "->", ".."});

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool continues_name(char c) { return is_letter(c) || is_digit(c) || c == '.'; }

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

// Zero when the string does not end on its line.
std::size_t string_length(std::string_view text) {
  for (std::size_t end = 1; end < text.size() && text[end] != '\n'; ++end) {
    if (text[end] == '"') return end + 1;
    if (text[end] == '\\') ++end;
  }
  return 0;
}

std::pair<TokenKind, std::size_t> first_token(std::string_view text) {
  if (is_digit(text[0])) return {TokenKind::Number, number_length(text)};
  if (is_letter(text[0])) {
    return {TokenKind::Name, std::ranges::find_if_not(text, continues_name) - text.begin()};
  }
  if (text[0] == '"' && string_length(text) != 0) return {TokenKind::String, string_length(text)};
  if (std::ranges::find(kLongSymbols, text.substr(0, 2)) != kLongSymbols.end()) {
    return {TokenKind::Symbol, 2};
  }
  std::size_t end = 1;
  while (end < text.size() && (text[end] & 0xc0) == 0x80) ++end;  // the rest of a UTF-8 character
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
      tokens.push_back(
          {kind,
           text.substr(at, length),
           {&source, static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(length)}});
      last_end = at += length;
    }
  }
  tokens.push_back({TokenKind::End, {}, {&source, last_end, 0}});
  return tokens;
}

bool is_name(std::string_view text) {
  return !text.empty() && is_letter(text[0]) && std::ranges::all_of(text, continues_name);
}

}  // namespace surefold
