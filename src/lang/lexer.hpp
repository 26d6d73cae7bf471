// The tokens of the rule language.
#pragma once

#include <string_view>
#include <vector>

#include "support/diagnostics.hpp"

namespace surefold {

enum class TokenKind : std::uint8_t { Name, Number, String, Symbol, End };

struct Token {
  TokenKind kind;
  std::string_view text;  // a string keeps its quotes
  Span span;
};

// What is no other token is a symbol, for the parser to reject. The last is End. Throws an
// InputError only at a limit.
std::vector<Token> tokenize(const SourceFile& source);

bool is_name(std::string_view text);

// To a string token and back. Its escapes are `\"`, `\\` and a byte such as `\x0a`.
std::string quote(std::string_view text);
std::string unquote(std::string_view token);

}  // namespace surefold
