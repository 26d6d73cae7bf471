#include "lang/syntax.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <charconv>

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

[[noreturn]] void reject_number(const Expr& number) {
  throw InputError(number.span, fmt::format("`{}` is not a number", number.text),
                   "numbers are written as 42, 0x2a, 0b10_1010, 1.5 or 1e-3");
}

void read_integer(std::string_view digits, unsigned base, Expr& number) {
  if (digits.empty()) reject_number(number);
  Wide& value = number.literal.magnitude;
  for (const char& character : digits) {
    unsigned digit = 0;
    if (std::from_chars(&character, &character + 1, digit, static_cast<int>(base)).ec !=
        std::errc{}) {
      reject_number(number);
    }
    if (__builtin_mul_overflow(value, base, &value) ||
        __builtin_add_overflow(value, digit, &value)) {
      throw InputError(number.span, "this number does not fit in 128 bits");
    }
  }
  if (value == 0) number.literal.negative = false;
}

void read_float(std::string_view digits, Expr& number) {
  double value = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
  if (end != digits.end()) reject_number(number);
  if (error != std::errc{}) throw InputError(number.span, "this number does not fit in `f64`");
  number.literal.is_float = true;
  number.literal.magnitude = std::bit_cast<std::uint64_t>(value);
}

}  // namespace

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
  expr.literal.negative = expr.text.starts_with('-');
  std::string digits;
  for (const char character : std::string_view(expr.text).substr(expr.literal.negative ? 1 : 0)) {
    if (character != '_') digits += static_cast<char>(std::tolower(character));
  }
  if (digits.starts_with("0x") || digits.starts_with("0b")) {
    read_integer(std::string_view(digits).substr(2), digits[1] == 'x' ? 16 : 2, expr);
  } else if (digits.find_first_of(".en") != std::string::npos) {
    read_float(digits, expr);
  } else {
    read_integer(digits, 10, expr);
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
