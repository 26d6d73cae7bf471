#include "ir/scanner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.hpp"

namespace surefold::ir {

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
  } else if (continues_name(first) || first == '%' || first == '@' || first == '-') {
    const bool is_number = is_digit(first) || first == '-';
    const auto is_exponent_sign = [&] {
      return is_number && (at(next_) == '-' || at(next_) == '+') && (at(next_ - 1) | 0x20) == 'e';
    };
    while (continues_name(at(next_)) || is_exponent_sign()) ++next_;
  } else {
    while (!starts_character(at(next_))) ++next_;
  }
  token_ = text_.substr(start, next_ - start);
}

Span Scanner::here() const {
  return {&file_, static_cast<std::uint32_t>(next_ - token_.size()),
          static_cast<std::uint32_t>(token_.size())};
}

bool Scanner::is_word() const {
  return !token_.empty() && continues_name(token_[token_.size() > 1 && token_[0] == '-' ? 1 : 0]);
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
