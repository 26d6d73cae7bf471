#include "explain/workbench.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "lang/expression_parser.hpp"
#include "lang/lexer.hpp"
#include "lang/printer.hpp"
#include "ruleset/instances.hpp"
#include "support/files.hpp"

namespace surefold {
namespace {

void forget_spans(syntax::Expr& expr) {
  expr.span = {};
  for (syntax::Expr& operand : expr.operands) forget_spans(operand);
}

}  // namespace

Workbench Workbench::around(const RuleSet& rules, const Rule& rule) const {
  Workbench bench = *this;
  bench.options.dialect = rules.dialect;
  bench.options.only.clear();
  const syntax::Origin origin = rule.written->origin;
  if (origin == syntax::Origin::Native) {
    const std::string& home = rule.span.file->path();
    if (std::filesystem::exists(home)) bench.files.insert(bench.files.begin(), home);
    return bench;
  }
  // An imported table defines nothing, and is slow to read again.
  std::erase_if(bench.files,
                [](const std::string& file) { return !has_extension(file, ".rules"); });
  bench.preamble =
      (origin == syntax::Origin::Mesa ? "from mesa;\n" : "from alive;\nwidths 1..64;\n") + preamble;
  return bench;
}

RuleSet Workbench::read(const std::string& text) const {
  LoadOptions with_syntax = options;
  with_syntax.keeps_syntax = true;
  return load_rules_from_text(preamble + text, with_syntax, files);
}

RuleSet Workbench::read_rule(const std::string& text) const {
  const SourceFile source("<text>", text);
  const std::vector<Token> tokens = tokenize(source);
  const bool is_named = std::ranges::count(tokens, "rule", &Token::text) != 0;
  const bool is_ended =
      tokens.size() > 1 && (tokens.end()[-2].text == ";" || tokens.end()[-2].text == "}");
  RuleSet rules = read((is_named ? "" : "rule r: ") + text + (is_ended ? "" : ";"));
  if (rules.rules.empty())
    throw InputError(fmt::format("the rule is ruled out under `{}`", rules.dialect));
  return rules;
}

RuleSet Workbench::read_expression(const std::string& expression,
                                   const std::string& condition) const {
  parse_expression(expression);
  return read(fmt::format("rule r: (\n{}\n as it) => it{}{};", expression,
                          condition.empty() ? "" : " if\n", condition));
}

std::optional<RuleSet> Workbench::try_read(syntax::Rule rule) const {
  rule.guard.reset();
  try {
    return read(to_text(rule));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

RuleResult check_last(const RuleSet& rules, const SolverOptions& solver) {
  return CheckedRules(rules, {.solver = solver, .jobs = 1}).results().back();
}

syntax::Expr parse_expression(const std::string& text) {
  class Whole : public ExpressionParser {
   public:
    using ExpressionParser::ExpressionParser;
    syntax::Expr read() {
      syntax::Expr expr = expression();
      if (peek().kind != TokenKind::End) fail_expecting("the end of the expression");
      return expr;
    }
  };
  const SourceFile source("<text>", text);
  syntax::Expr expr = Whole(source).read();
  forget_spans(expr);
  return expr;
}

}  // namespace surefold
