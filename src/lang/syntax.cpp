#include "lang/syntax.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "ruleset/numbers.hpp"

namespace surefold::syntax {
namespace {

constexpr auto kOperators = std::to_array<Operator>({
    {"-", "ineg", 1, 11},
    {"~", "inot", 1, 11},
    {"!", "inot", 1, 11, true},
    {"*", "imul", 2, 10},
    {"+", "iadd", 2, 9},
    {"-", "isub", 2, 9},
    {"<<", "ishl", 2, 8},
    {"&", "iand", 2, 7},
    {"^", "ixor", 2, 6},
    {"|", "ior", 2, 5},
    {"==", "ieq", 2, 4},
    {"!=", "ine", 2, 4},
    {"&&", "iand", 2, 3, true},
    {"||", "ior", 2, 2, true},
    {"?", "select", 3, 1},
});

// The first part that lies more than `levels` deep.
const Expr* find_deeper(const Expr& expr, unsigned levels) {
  if (levels == 0) return &expr;
  for (const Expr& operand : expr.operands) {
    if (const Expr* found = find_deeper(operand, levels - 1)) return found;
  }
  return nullptr;
}

}  // namespace

void reject_nesting(Span span) {
  throw InputError(span, fmt::format("this nests more than {} levels deep", kDeepestNesting));
}

void check_nesting(const Expr& expr) {
  if (const Expr* found = find_deeper(expr, kDeepestNesting)) reject_nesting(found->span);
}

const Operator* find_operator(std::string_view spelling, unsigned arity) {
  for (const Operator& candidate : kOperators) {
    if (candidate.arity == arity && candidate.spelling == spelling) return &candidate;
  }
  return nullptr;
}

const Operator* operator_of(std::string_view operation) {
  const auto* found = std::ranges::find(kOperators, operation, &Operator::operation);
  return found == kOperators.end() ? nullptr : found;
}

Expr name(std::string text, Span span) { return {Form::Name, std::move(text), span}; }

Expr call(std::string operation, std::vector<Expr> operands, Span span) {
  return {Form::Call, std::move(operation), span, std::move(operands)};
}

Expr apply(std::string_view spelling, std::vector<Expr> operands, Span span) {
  const Operator* written = find_operator(spelling, operands.size());
  Expr expr = call(std::string(written->operation), std::move(operands), span);
  expr.written_as = written;
  return expr;
}

Expr boolean(bool value, Span span) {
  Expr expr{Form::Boolean, value ? "true" : "false", span};
  expr.literal.magnitude = value ? 1 : 0;
  return expr;
}

Expr number(std::string spelling, Span span) {
  Expr expr{Form::Number, std::move(spelling), span};
  std::string digits = expr.text;
  std::erase(digits, '_');
  const bool is_float = digits.find_first_of("xXbB") == std::string::npos &&
                        digits.find_first_of(".eEnN") != std::string::npos;
  const std::errc error =
      is_float ? read_float(digits, expr.literal) : read_integer(digits, expr.literal);
  if (error == std::errc::result_out_of_range) {
    throw InputError(span, is_float ? "this number does not fit in `f64`"
                                    : "this number does not fit in 128 bits");
  }
  if (error != std::errc{}) {
    throw InputError(span, fmt::format("`{}` is not a number", expr.text),
                     "numbers are written as 42, 0x2a, 0b10_1010, 1.5 or 1e-3");
  }
  return expr;
}

Expr named(Expr expr, std::string name) {
  const Span span = expr.span;
  return {Form::As, std::move(name), span, list(std::move(expr))};
}

void conjoin(std::optional<Expr>& condition, Expr part) {
  const Span span = part.span;
  condition =
      condition ? apply("&&", list(std::move(*condition), std::move(part)), span) : std::move(part);
}

bool is_operator(const Expr& expr, std::string_view spelling) {
  return expr.written_as != nullptr && expr.written_as->spelling == spelling;
}

}  // namespace surefold::syntax
