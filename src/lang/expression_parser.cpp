#include "lang/expression_parser.hpp"

#include <fmt/core.h>

#include <array>

#include "support/text.hpp"

namespace surefold {
namespace {

using syntax::Form;

struct SignedOperator {
  std::string_view spelling;
  std::string_view if_unsigned;
  std::string_view if_signed;
};

constexpr auto kSignedOperators = std::to_array<SignedOperator>({
    {">>", "ushr", "ishr"},
    {"<", "ult", "ilt"},
    {"<=", "ule", "ile"},
    {">", "ugt", "igt"},
    {">=", "uge", "ige"},
    {"/", "udiv", "idiv"},
    {"%", "umod", "irem"},
});

bool is_number(const Token& token) {
  return token.kind == TokenKind::Number || token.text == "inf" || token.text == "nan";
}

}  // namespace

void ExpressionParser::Nesting::deepen() {
  if (++parser_.depth_ > syntax::kDeepestNesting) syntax::reject_nesting(parser_.peek().span);
}

bool ExpressionParser::accept(std::string_view text) {
  if (!at(text)) return false;
  take();
  return true;
}

void ExpressionParser::expect(std::string_view text) {
  if (!accept(text)) fail_expecting(fmt::format("`{}`", text));
}

syntax::Name ExpressionParser::expect_name(std::string_view what) {
  if (peek().kind != TokenKind::Name) fail_expecting(what);
  const Token& token = take();
  return {std::string(token.text), token.span};
}

void ExpressionParser::fail_expecting(std::string_view what, std::string hint) const {
  const Token& found = peek();
  if (found.kind == TokenKind::End) {
    throw InputError(found.span, fmt::format("expected {}, but the text ends", what), hint);
  }
  // A missing `;` belongs to the line that lacks it.
  Span span = found.span;
  if (what == "`;`" && is_plain(found.text[0]))
    span = {span.file, previous().span.offset + previous().span.length, 0};
  if (found.text == "\"")
    hint = "a string ends on the line where it starts, within 4096 characters";
  if (found.text == "->") hint = "did you mean `=>`?";
  if (found.text == "=" && what != "an expression") hint = "did you mean `=>` or `==`?";
  throw InputError(span, fmt::format("expected {}, found `{}`", what, found.text.substr(0, 60)),
                   std::move(hint));
}

syntax::Expr ExpressionParser::whole_expression() {
  syntax::Expr whole = expression();
  if (peek().kind != TokenKind::End) fail_expecting("an operator");
  return whole;
}

// Chains of operators inside one another make a tree deeper than the parser itself goes.
syntax::Expr ExpressionParser::expression() {
  syntax::Expr expr = conditional();
  syntax::check_nesting(expr);
  return expr;
}

syntax::Expr ExpressionParser::conditional() {
  Nesting nesting(*this);
  nesting.deepen();
  syntax::Expr condition = binary(0);
  if (!at("?")) return condition;
  const Span span = take().span;
  syntax::Expr chosen = conditional();
  expect(":");
  return syntax::apply("?", syntax::list(std::move(condition), std::move(chosen), conditional()),
                       span);
}

syntax::Expr ExpressionParser::binary(unsigned weakest) {
  Nesting nesting(*this);
  syntax::Expr left = unary();
  while (peek().kind == TokenKind::Symbol) {
    reject_signed_operator();
    const syntax::Operator* found = syntax::find_operator(peek().text, 2);
    if (found == nullptr || found->precedence < weakest) break;
    nesting.deepen();
    const Span span = take().span;
    syntax::Expr right = binary(found->precedence + 1);
    left = syntax::apply(found->spelling, syntax::list(std::move(left), std::move(right)), span);
  }
  return left;
}

void ExpressionParser::reject_signed_operator() const {
  for (const SignedOperator& candidate : kSignedOperators) {
    if (!at(candidate.spelling)) continue;
    throw InputError(peek().span,
                     fmt::format("`{}` depends on sign, so it is no operator", candidate.spelling),
                     fmt::format("did you mean `{}` (unsigned) or `{}` (signed)?",
                                 candidate.if_unsigned, candidate.if_signed));
  }
}

syntax::Expr ExpressionParser::unary() {
  const bool is_negative_number = at("-") && is_number(peek(1));
  if (is_negative_number || syntax::find_operator(peek().text, 1) == nullptr) {
    syntax::Expr expr = primary();
    read_annotation(expr);
    return expr;
  }
  Nesting nesting(*this);
  nesting.deepen();
  const Token& sign = take();
  return syntax::apply(sign.text, syntax::list(unary()), sign.span);
}

syntax::Expr ExpressionParser::primary() {
  Span span = peek().span;
  if (at("-") || is_number(peek())) {
    const std::string sign = accept("-") ? "-" : "";
    const Token& digits = take();
    span.length = digits.span.offset + digits.span.length - span.offset;
    return syntax::number(sign + std::string(digits.text), span);
  }
  if (at("true") || at("false")) return syntax::boolean(take().text == "true", span);
  if (accept("let")) return let();
  if (accept("(")) return parenthesized();
  if (accept("[")) {
    syntax::Expr vector{Form::Vector, {}, span, separated(",", [&] { return conditional(); })};
    expect("]");
    return vector;
  }
  if (accept("#")) {
    syntax::Name name = expect_name("a constant's name");
    syntax::Expr constant = syntax::name(std::move(name.text), name.span);
    constant.is_constant = true;
    return constant;
  }
  if (at("if") || at("when")) fail_expecting("an expression");
  return name_or_call();
}

syntax::Expr ExpressionParser::let() {
  syntax::Name name = expect_name("a name");
  expect("=");
  syntax::Expr value = conditional();
  expect("in");
  return {Form::Let, std::move(name.text), name.span,
          syntax::list(std::move(value), conditional())};
}

syntax::Expr ExpressionParser::parenthesized() {
  syntax::Expr inner = conditional();
  if (accept("as")) {
    syntax::Name name = expect_name("a name");
    inner = syntax::named(std::move(inner), std::move(name.text));
    inner.span = name.span;
  } else {
    inner.is_parenthesized = true;
  }
  expect(")");
  return inner;
}

syntax::Expr ExpressionParser::name_or_call() {
  syntax::Name name = expect_name("an expression");
  syntax::Expr expr = syntax::name(std::move(name.text), name.span);
  const bool has_flags = accept("[");
  if (has_flags) read_flags(expr);
  read_annotation(expr);
  if (!has_flags && !at("(")) return expr;
  expect("(");
  expr.form = Form::Call;
  if (!at(")")) expr.operands = separated(",", [&] { return conditional(); });
  expect(")");
  return expr;
}

void ExpressionParser::read_flags(syntax::Expr& call) {
  do {
    syntax::Name flag = expect_name("a flag");
    if (flag.text == "flags" && call.flags_from.empty() && accept("(")) {
      call.flags_from = expect_name("the name of a matched instruction").text;
      expect(")");
    } else {
      call.flags.push_back(std::move(flag.text));
    }
  } while (accept(","));
  expect("]");
}

void ExpressionParser::read_annotation(syntax::Expr& expr) {
  if (expr.type.empty() && accept("@")) expr.type = expect_name("a type such as `i32`").text;
}

}  // namespace surefold
