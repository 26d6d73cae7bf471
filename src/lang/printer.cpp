#include "lang/printer.hpp"

#include <fmt/format.h>

#include "lang/lexer.hpp"

namespace surefold {
namespace {

using syntax::Form;
using Clauses = std::vector<std::string>;

constexpr unsigned kTightest = 12;

template <class Items, class Print>
std::string joined(const Items& items, std::string_view separator, Print print) {
  std::string text;
  for (const auto& item : items) {
    if (&item != &items.front()) text += separator;
    text += print(item);
  }
  return text;
}

std::string expressions(const std::vector<syntax::Expr>& all) {
  return joined(all, ", ", [](const syntax::Expr& expr) { return to_text(expr); });
}

std::string names(const std::vector<syntax::Name>& all, std::string_view separator = ", ") {
  return joined(all, separator, [](const syntax::Name& name) { return name.text; });
}

bool is_infix(const syntax::Expr& expr) {
  return expr.written_as != nullptr && expr.flags.empty() && expr.flags_from.empty();
}

std::string operand_text(const syntax::Expr& expr, unsigned weakest);

std::string operator_text(const syntax::Expr& expr) {
  const auto [spelling, operation, arity, precedence, takes_only_bool] = *expr.written_as;
  const std::vector<syntax::Expr>& operands = expr.operands;
  if (arity == 3) {
    return fmt::format("{} ? {} : {}", operand_text(operands[0], precedence + 1),
                       to_text(operands[1]), to_text(operands[2]));
  }
  if (arity == 2) {
    return fmt::format("{} {} {}", operand_text(operands[0], precedence), spelling,
                       operand_text(operands[1], precedence + 1));
  }
  // `-1` would be one literal.
  const bool joins_number =
      spelling == "-" && operands[0].form == Form::Number && !operands[0].literal.negative;
  return std::string(spelling) +
         operand_text(operands[0], joins_number ? kTightest + 1 : precedence);
}

std::string call_text(const syntax::Expr& expr) {
  std::vector<std::string> flags = expr.flags;
  if (!expr.flags_from.empty()) flags.push_back(fmt::format("flags({})", expr.flags_from));
  return fmt::format("{}{}{}({})", expr.text,
                     flags.empty() ? "" : fmt::format("[{}]", fmt::join(flags, ", ")),
                     expr.type.empty() ? "" : "@" + expr.type, expressions(expr.operands));
}

// Without the parentheses or the type around it.
std::string bare_text(const syntax::Expr& expr) {
  switch (expr.form) {
    case Form::Call: return is_infix(expr) ? operator_text(expr) : call_text(expr);
    case Form::Vector: return fmt::format("[{}]", expressions(expr.operands));
    case Form::As: return fmt::format("({} as {})", to_text(expr.operands[0]), expr.text);
    case Form::Let:
      return fmt::format("let {} = {} in {}", expr.text, to_text(expr.operands[0]),
                         to_text(expr.operands[1]));
    default: return expr.is_constant ? "#" + expr.text : expr.text;
  }
}

std::string operand_text(const syntax::Expr& expr, unsigned weakest) {
  const unsigned precedence = is_infix(expr)           ? expr.written_as->precedence
                              : expr.form == Form::Let ? 0
                                                       : kTightest;
  const bool has_suffix = !expr.type.empty() && (expr.form != Form::Call || is_infix(expr));
  const bool keeps_parentheses = expr.is_parenthesized && precedence != kTightest;
  const bool is_enclosed =
      keeps_parentheses || precedence < weakest || (has_suffix && precedence != kTightest);
  std::string text = is_enclosed ? fmt::format("({})", bare_text(expr)) : bare_text(expr);
  if (has_suffix) text += "@" + expr.type;
  return text;
}

std::string type_variables(const std::vector<syntax::TypeVariable>& variables) {
  if (variables.empty()) return {};
  return fmt::format("<{}>", joined(variables, ", ", [](const syntax::TypeVariable& variable) {
                       return fmt::format("{}: {}", variable.name.text,
                                          names(variable.choices, " | "));
                     }));
}

Clauses clauses(const syntax::Rule& rule) {
  Clauses all = {fmt::format("{}rule {}{}:", rule.is_approximate ? "approx " : "",
                             is_name(rule.name.text) ? rule.name.text : quote(rule.name.text),
                             type_variables(rule.type_variables))};
  if (rule.unsupported.empty()) {
    all.push_back(to_text(rule.pattern));
    all.push_back("=> " + to_text(rule.replacement));
    if (rule.condition) all.push_back("if " + to_text(*rule.condition));
    if (rule.guard) all.push_back("when " + to_text(*rule.guard));
  } else {
    all.push_back("unsupported " + quote(rule.unsupported));
  }
  return all;
}

std::string edge_text(const syntax::Edge& edge) {
  Clauses words;
  if (!edge.flag.text.empty()) words.push_back("flag " + edge.flag.text);
  if (edge.condition)
    words.emplace_back(syntax::kEdgeKeywords.at(static_cast<std::size_t>(edge.kind)));
  if (edge.alternative) words.push_back(to_text(*edge.alternative));
  if (edge.condition) words.push_back("if " + to_text(*edge.condition));
  return fmt::to_string(fmt::join(words, " "));
}

Clauses clauses(const syntax::Definition& definition) {
  const std::string parameters =
      joined(definition.parameters, ", ", [](const syntax::Parameter& parameter) {
        return fmt::format("{}{}: {}", parameter.is_constant ? "#" : "", parameter.name.text,
                           parameter.type.text);
      });
  Clauses all = {
      fmt::format("{}{} {}{}({}): {}{}{} =", definition.is_approximate ? "approx " : "",
                  definition.is_instruction ? "op" : "def", definition.name.text,
                  type_variables(definition.type_variables), parameters, definition.result.text,
                  definition.is_commutative ? " commutative" : "",
                  definition.is_sized ? " sized" : ""),
      to_text(definition.body)};
  for (const syntax::Edge& edge : definition.edges) all.push_back(edge_text(edge));
  if (definition.requirement) all.push_back("where " + to_text(*definition.requirement));
  return all;
}

Clauses clauses(const syntax::Block& block) {
  if (block.kind == syntax::Block::Kind::Phase) return {"phase " + names(block.names)};
  if (block.kind == syntax::Block::Kind::When) return {"when " + to_text(block.guard)};
  const std::string rows = joined(block.rows, ", ", [](const std::vector<syntax::Expr>& row) {
    return row.size() == 1 ? to_text(row[0]) : fmt::format("({})", expressions(row));
  });
  return {fmt::format("for {} in [{}]", names(block.names), rows)};
}

Clauses clauses(const syntax::Features& features) {
  Clauses all = {"feature " + names(features.names)};
  if (!features.implied.empty()) all.push_back("implies " + names(features.implied));
  return all;
}

Clauses clauses(const syntax::Widths& setting) {
  const std::vector<unsigned>& widths = setting.widths;
  Clauses ranges;
  for (std::size_t first = 0, last = 0; first < widths.size(); first = ++last) {
    while (last + 1 < widths.size() && widths[last + 1] == widths[last] + 1) ++last;
    ranges.push_back(first == last ? std::to_string(widths[first])
                                   : fmt::format("{}..{}", widths[first], widths[last]));
  }
  return {fmt::format("widths {}", fmt::join(ranges, ", "))};
}

Clauses clauses(const syntax::Import& import) { return {"import " + quote(import.path.text)}; }
Clauses clauses(const syntax::Dialect& dialect) { return {"dialect " + dialect.name.text}; }
Clauses clauses(syntax::FormatVersion /*setting*/) { return {"format 1"}; }
Clauses clauses(syntax::Untyped /*setting*/) { return {"untyped"}; }
Clauses clauses(syntax::Origin origin) {
  return {origin == syntax::Origin::Mesa ? "from mesa" : "from alive"};
}

}  // namespace

std::string to_text(const syntax::Expr& expr) { return operand_text(expr, 0); }

std::string to_text(const syntax::Rule& rule) {
  return fmt::format("{};", fmt::join(clauses(rule), " "));
}

std::vector<std::string> clauses_of(const syntax::Item& item) {
  Clauses all = std::visit([](const auto& content) { return clauses(content); }, item.content);
  all.back() += std::holds_alternative<syntax::Block>(item.content) ? " {" : ";";
  return all;
}

}  // namespace surefold
