#include "import/alive_precondition.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "import/alive_line.hpp"
#include "lang/printer.hpp"

namespace surefold {
namespace {

using syntax::Form;
using Written = syntax::Expr;

bool reads_register(const Written& expr) {
  return expr.text != "width" &&
         (expr.text.starts_with('%') || std::ranges::any_of(expr.operands, reads_register));
}

bool is_known_bits(const Written& expr) { return expr.text.starts_with("alive.computeKnown"); }
bool is_sign_bits(const Written& expr) { return expr.text == "alive.ComputeNumSignBits"; }

// Whether nothing but its place gives the expression a type.
bool is_count(const Written& expr) {
  if (expr.form != Form::Call) return expr.form == Form::Number;
  if (expr.text == "width" || expr.text == "alive.log2" || expr.text.starts_with("alive.count") ||
      is_sign_bits(expr))
    return true;
  return std::ranges::all_of(expr.operands, is_count);
}

// Known bits may stand where having more of them only sets more bits of the expression.
void allow_known_bits(const Written& expr) {
  if (is_operator(expr, "|") || is_operator(expr, "&")) {
    std::ranges::for_each(expr.operands, allow_known_bits);
  } else if (!is_known_bits(expr)) {
    reject_analyses(expr);
  }
}

// Whether the equality asks for all the bits that `bits` could have: `e == -1` or `e & m == m`.
bool asks_for_all(const Written& bits, const Written& wanted) {
  const auto is_wanted = [&](const Written& mask) { return to_text(mask) == to_text(wanted); };
  return wanted.text == "-1" ||
         (is_operator(bits, "&") && std::ranges::any_of(bits.operands, is_wanted));
}

void check_analyses(const Written& test, bool is_positive) {
  const bool is_greater =
      test.text == "igt" || test.text == "ige" || test.text == "ugt" || test.text == "uge";
  if (is_positive && is_operator(test, "==") && asks_for_all(test.operands[0], test.operands[1])) {
    allow_known_bits(test.operands[0]);
    reject_analyses(test.operands[1]);
  } else if (is_positive && is_greater && is_sign_bits(test.operands[0])) {
    reject_analyses(test.operands[1]);
  } else {
    reject_analyses(test);
  }
}

void weaken(Written& expr, bool is_positive) {
  if (is_operator(expr, "!") || is_operator(expr, "&&") || is_operator(expr, "||")) {
    for (Written& operand : expr.operands) weaken(operand, is_positive != is_operator(expr, "!"));
    return;
  }
  const bool is_predicate = expr.text.starts_with("alive.");
  if (is_predicate && !is_positive && reads_register(expr)) {
    expr = syntax::boolean(false, expr.span);
    return;
  }
  check_analyses(expr, is_positive);
  if (!expr.operands.empty() && std::ranges::all_of(expr.operands, is_count))
    expr.operands[0].type = "i64";
}

}  // namespace

void weaken_precondition(syntax::Expr& condition) { weaken(condition, true); }

void reject_analyses(const syntax::Expr& expr) {
  if ((is_known_bits(expr) || is_sign_bits(expr)) && reads_register(expr)) {
    throw AliveUnsupported{
        fmt::format("`{}` is read only where knowing more makes the precondition truer",
                    expr.text.substr(expr.text.find('.') + 1))};
  }
  std::ranges::for_each(expr.operands, reject_analyses);
}

}  // namespace surefold
