#include "soundness/mutants.hpp"

#include <utility>

#include "lang/printer.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

using syntax::Form;

void collect_parts(syntax::Expr& expr, std::vector<syntax::Expr*>& parts) {
  parts.push_back(&expr);
  for (syntax::Expr& operand : expr.operands) collect_parts(operand, parts);
}

void change_number(syntax::Expr& number, std::mt19937_64& random) {
  if (number.literal.is_float) {
    number.text = std::array{"0.0", "-0.0", "1.0", "-1.0", "0.5", "2.0", "inf"}.at(random() % 7);
  } else {
    const Wide bit = Wide{1} << random() % (bit_length(number.literal.magnitude) + 1);
    number.text =
        (number.literal.negative ? "-" : "") + hexadecimal(number.literal.magnitude ^ bit);
  }
}

// Operations that are defined close together are alike.
void change_call(const RuleSet& rules, syntax::Expr& call, std::mt19937_64& random) {
  const std::optional<OpId> op = rules.find_operation(call.text);
  if (!op) return;
  if (const FlagSet flags = rules.operations[*op].flags; flags != 0 && random() % 3 == 0) {
    call.flags = rules.names_of(flags & random());
    return;
  }
  const Operation& other = rules.operations[(*op + random() % 9 - 4) % rules.operations.size()];
  if (other.body.inputs.size() != call.operands.size()) return;
  call.text = other.name;
  call.written_as = nullptr;
}

void change(const RuleSet& rules, syntax::Rule& rule, std::mt19937_64& random) {
  std::vector<syntax::Expr*> parts;
  collect_parts(rule.pattern, parts);
  collect_parts(rule.replacement, parts);
  if (rule.condition) collect_parts(*rule.condition, parts);
  syntax::Expr& part = *parts[random() % parts.size()];
  const syntax::Expr& other = *parts[random() % parts.size()];
  const unsigned dice = random() % 8;
  if (dice == 0) {
    rule.condition.reset();
  } else if (dice == 1 && !part.operands.empty()) {
    part = syntax::Expr(part.operands[random() % part.operands.size()]);
  } else if (dice == 2 && part.operands.size() > 1) {
    std::swap(part.operands[0], part.operands[1]);
  } else if (part.form == Form::Call) {
    change_call(rules, part, random);
  } else if (part.form == Form::Number) {
    change_number(part, random);
  } else if (part.form == Form::Name && other.form == Form::Name) {
    part.text = other.text;
  }
}

}  // namespace

syntax::Rule random_mutant(const RuleSet& rules, std::mt19937_64& random) {
  syntax::Rule rule = *rules.rules[random() % rules.rules.size()].written;
  rule.guard.reset();
  for (const std::string original = to_text(rule);
       to_text(rule) == original || random() % 4 == 0;) {
    change(rules, rule, random);
  }
  return rule;
}

}  // namespace surefold
