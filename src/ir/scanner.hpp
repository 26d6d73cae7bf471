// The tokens of a `.sir` file, one at a time.
#pragma once

#include <string>
#include <string_view>

#include "support/diagnostics.hpp"

namespace surefold::ir {

// A token is a word, a number, a `%` or `@` name, `->`, or one other character.
class Scanner {
 public:
  explicit Scanner(const SourceFile& file) : file_(file), text_(file.text()) { advance(); }

  // Empty at the end of the file.
  std::string_view peek() const { return token_; }
  Span here() const;
  bool is_on_new_line() const { return is_on_new_line_; }
  bool is_word() const;
  // Whether a `:` follows the token.
  bool is_label() const;

  Span take();
  bool accept(std::string_view token);
  void expect(std::string_view token);
  // `what` describes the name, for the error.
  Span expect_name(char sigil, std::string_view what);
  Span expect_word(std::string_view what);
  [[noreturn]] void fail_expecting(std::string_view what) const;

 private:
  void advance();
  void skip_blanks();

  const SourceFile& file_;
  std::string_view text_;
  std::string_view token_;
  std::size_t next_ = 0;
  bool is_on_new_line_ = true;
};

}  // namespace surefold::ir
