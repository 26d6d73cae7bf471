#include "import/mesa_guard.hpp"

#include <algorithm>
#include <cctype>

#include "lang/expression_parser.hpp"

namespace surefold {
namespace {

using Written = syntax::Expr;
using syntax::Form;
using syntax::list;

constexpr std::size_t kLongestCondition = 4096;

// The names in `a | b | c`.
bool collect_bits(const Written& expr, std::vector<std::string>& bits) {
  if (is_operator(expr, "|")) {
    return collect_bits(expr.operands[0], bits) && collect_bits(expr.operands[1], bits);
  }
  bits.push_back(expr.text);
  return expr.form == Form::Name;
}

// The conditions that Mesa writes are also expressions of the rule language, once `->` is gone.
class GuardTranslator {
 public:
  GuardTranslator(Span span, std::set<std::string>& features) : span_(span), features_(features) {}

  Written translate(const Written& expr) {
    if (expr.form == Form::Boolean) return syntax::boolean(expr.literal.magnitude != 0, span_);
    if (expr.form == Form::Name) return feature(expr.text);
    if (is_operator(expr, "!")) return negation(translate(expr.operands[0]));
    if (is_operator(expr, "==")) return equality(expr.operands[0], expr.operands[1]);
    if (is_operator(expr, "!=")) return negation(equality(expr.operands[0], expr.operands[1]));
    if (std::vector<std::string> bits; is_bit_test(expr, bits)) {
      return join("||", bits, [&](const std::string& bit) { return bit_of(expr, bit); });
    }
    if (is_operator(expr, "&&") || is_operator(expr, "&") || is_operator(expr, "||")) {
      return syntax::apply(is_operator(expr, "||") ? "||" : "&&",
                           list(translate(expr.operands[0]), translate(expr.operands[1])), span_);
    }
    if (expr.form != Form::Call || expr.written_as != nullptr) throw InputError("unknown form");
    std::string name = expr.text;
    for (const Written& argument : expr.operands) {
      if (argument.form == Form::Number) name += "." + argument.text;
    }
    return feature(name);
  }

  Written feature(const std::string& name) {
    features_.insert(name);
    return syntax::name(name, span_);
  }

 private:
  static bool is_bit_test(const Written& expr, std::vector<std::string>& bits) {
    return is_operator(expr, "&") && expr.operands[0].form == Form::Name &&
           collect_bits(expr.operands[1], bits);
  }

  Written bit_of(const Written& test, const std::string& bit) {
    return feature(test.operands[0].text + "." + bit);
  }

  Written negation(Written expr) {
    if (is_operator(expr, "!")) return std::move(expr.operands[0]);
    return syntax::apply("!", list(std::move(expr)), span_);
  }

  template <class Make>
  Written join(std::string_view spelling, const std::vector<std::string>& bits, Make make) {
    Written all = make(bits[0]);
    for (const std::string& bit : std::span(bits).subspan(1)) {
      all = syntax::apply(spelling, list(std::move(all), make(bit)), span_);
    }
    return all;
  }

  Written equality(const Written& left, const Written& right) {
    if (right.form == Form::Number && right.literal.magnitude == 0)
      return negation(translate(left));
    std::vector<std::string> tested;
    std::vector<std::string> set;
    if (is_bit_test(left, tested) && collect_bits(right, set)) {
      return join("&&", tested, [&](const std::string& bit) {
        return std::ranges::count(set, bit) != 0 ? bit_of(left, bit) : negation(bit_of(left, bit));
      });
    }
    if (left.form != Form::Name || right.form != Form::Name) throw InputError("unknown form");
    return feature(left.text + "." + right.text);
  }

  Span span_;
  std::set<std::string>& features_;
};

std::string without_owners(std::string text) {
  for (const std::string_view owner : {"options->", "info->"}) {
    for (auto at = text.find(owner); at != std::string::npos; at = text.find(owner, at)) {
      text.erase(at, owner.size());
    }
  }
  return text;
}

}  // namespace

syntax::Expr mesa_guard(const std::string& condition, Span span, std::set<std::string>& features) {
  if (condition.size() > kLongestCondition) throw InputError(span, "this condition is too long");
  GuardTranslator translator(span, features);
  const SourceFile source("", without_owners(condition));
  try {
    return translator.translate(ExpressionParser(source).whole_expression());
  } catch (const InputError&) {
    std::string name = "condition.";
    for (const unsigned char character : source.text()) {
      if (std::isalnum(character) != 0 || character == '_') {
        name += static_cast<char>(character);
      } else if (std::isspace(character) == 0) {
        name += "." + std::to_string(character) + ".";
      }
    }
    return translator.feature(name);
  }
}

}  // namespace surefold
