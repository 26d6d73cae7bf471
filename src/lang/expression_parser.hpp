// Reading tokens, and the expressions that they spell. Every failure is an InputError.
#pragma once

#include "lang/lexer.hpp"
#include "lang/syntax.hpp"

namespace surefold {

class ExpressionParser {
 public:
  explicit ExpressionParser(const SourceFile& source) : tokens_(tokenize(source)) {}

  // The expression that is all of the text.
  syntax::Expr whole_expression();

 protected:
  syntax::Expr expression();

  const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
  }
  const Token& previous() const { return tokens_[next_ == 0 ? 0 : next_ - 1]; }
  const Token& take() { return peek().kind == TokenKind::End ? peek() : tokens_[next_++]; }
  bool at(std::string_view text) const { return peek().text == text; }
  bool accept(std::string_view text);
  void expect(std::string_view text);
  syntax::Name expect_name(std::string_view what);
  [[noreturn]] void fail_expecting(std::string_view what, std::string hint = {}) const;

  // Reads items with `separator` between them.
  template <class Read>
  auto separated(std::string_view separator, Read read) {
    std::vector<decltype(read())> items;
    do {
      items.push_back(read());
    } while (accept(separator));
    return items;
  }

  // Counts levels of nesting for as long as it lives.
  class Nesting {
   public:
    explicit Nesting(ExpressionParser& parser) : parser_(parser), outer_(parser.depth_) {}
    ~Nesting() { parser_.depth_ = outer_; }
    void deepen();

   private:
    ExpressionParser& parser_;
    unsigned outer_;
  };

 private:
  syntax::Expr conditional();
  syntax::Expr binary(unsigned weakest);
  syntax::Expr unary();
  syntax::Expr primary();
  syntax::Expr let();
  syntax::Expr parenthesized();
  syntax::Expr name_or_call();
  void read_flags(syntax::Expr& call);
  void read_annotation(syntax::Expr& expr);
  void reject_signed_operator() const;

  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  unsigned depth_ = 0;
};

}  // namespace surefold
