#include "ir/scanner.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace surefold::ir {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_name_part(char c) {
  return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || is_digit(c) || c == '_' || c == '.';
}

}  // namespace

void Scanner::skip_blanks() {
  is_on_new_line_ = next_ == 0;
  for (; next_ < text_.size(); ++next_) {
    const char c = text_[next_];
    if (c == '/' && text_.substr(next_, 2) == "//") {
      next_ = std::min(text_.find_first_of("\r\n", next_), text_.size()) - 1;
    } else if (c == '\n' || c == '\r') {
      is_on_new_line_ = true;
    } else if (c != ' ' && c != '\t' && c != '\f') {
      return;
    }
  }
}

void Scanner::advance() {
  skip_blanks();
  const std::size_t start = next_;
  const auto at = [&](std::size_t offset) { return offset < text_.size() ? text_[offset] : '\0'; };
  const char first = at(start);
  next_ = std::min(start + 1, text_.size());
  if (first == '-' && at(next_) == '>') {
    ++next_;
  } else if (is_name_part(first) || first == '%' || first == '@' || first == '-') {
    const bool is_number = is_digit(first) || first == '-';
    const auto is_exponent_sign = [&] {
      return is_number && (at(next_) == '-' || at(next_) == '+') && (at(next_ - 1) | 0x20) == 'e';
    };
    while (is_name_part(at(next_)) || is_exponent_sign()) ++next_;
  } else {
    while ((at(next_) & 0xc0) == 0x80) ++next_;  // the rest of a UTF-8 character
  }
  token_ = text_.substr(start, next_ - start);
}

Span Scanner::here() const {
  return {&file_, static_cast<std::uint32_t>(next_ - token_.size()),
          static_cast<std::uint32_t>(token_.size())};
}

bool Scanner::is_word() const {
  return !token_.empty() && is_name_part(token_[token_.size() > 1 && token_[0] == '-' ? 1 : 0]);
}

bool Scanner::is_label() const {
  const std::size_t after = text_.find_first_not_of(" \t", next_);
  return is_word() && after != std::string_view::npos && text_[after] == ':';
}

Span Scanner::take() {
  const Span taken = here();
  advance();
  return taken;
}

bool Scanner::accept(std::string_view token) {
  if (token_ != token) return false;
  advance();
  return true;
}

void Scanner::expect(std::string_view token) {
  if (!accept(token)) fail_expecting(fmt::format("`{}`", token));
}

Span Scanner::expect_name(char sigil, std::string_view what) {
  if (token_.size() < 2 || token_[0] != sigil) fail_expecting(what);
  return take();
}

Span Scanner::expect_word(std::string_view what) {
  if (!is_word()) fail_expecting(what);
  return take();
}

void Scanner::fail_expecting(std::string_view what) const {
  throw InputError(here(), token_.empty()
                               ? fmt::format("expected {} before the end of the file", what)
                               : fmt::format("expected {}, not `{}`", what, token_));
}

}  // namespace surefold::ir
