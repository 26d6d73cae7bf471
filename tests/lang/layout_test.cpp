#include "lang/layout.hpp"

#include <gmock/gmock.h>

#include <random>

#include "import/read.hpp"
#include "lang/expression_parser.hpp"
#include "lang/parser.hpp"
#include "lang/printer.hpp"
#include "support/files.hpp"

namespace surefold {
namespace {

std::string formatted(const std::string& text) {
  std::vector<Diagnostic> errors;
  const syntax::File file = parse(std::make_shared<const SourceFile>("a.rules", text), errors);
  EXPECT_TRUE(errors.empty()) << text;
  return lay_out(file);
}

syntax::Expr random_expression(std::mt19937& random, unsigned depth) {
  static const std::vector<std::pair<std::string, unsigned>> kOperators = {
      {"-", 1}, {"~", 1}, {"*", 2},  {"+", 2},  {"-", 2}, {"<<", 2},
      {"&", 2}, {"|", 2}, {"==", 2}, {"&&", 2}, {"?", 3}};
  syntax::Expr expr = random() % 2 == 0 ? syntax::name("a", {})
                                        : syntax::number(random() % 2 == 0 ? "1" : "-1", {});
  if (depth != 0 && random() % 5 != 0) {
    const auto& [spelling, arity] = kOperators[random() % kOperators.size()];
    std::vector<syntax::Expr> operands(arity);
    for (syntax::Expr& operand : operands) operand = random_expression(random, depth - 1);
    expr = arity == 2 && random() % 8 == 0 ? syntax::Expr{syntax::Form::Let, "t", {}, operands}
                                           : syntax::apply(spelling, operands, {});
  }
  if (random() % 10 == 0) expr = syntax::named(expr, "u");
  if (random() % 10 == 0) expr.type = "i8";
  return expr;
}

bool is_same_tree(const syntax::Expr& a, const syntax::Expr& b) {
  return a.form == b.form && a.text == b.text && a.type == b.type &&
         std::ranges::equal(a.operands, b.operands, is_same_tree);
}

TEST(Printer, WritesWhatReadsBackAsTheSameTree) {
  std::mt19937 random(1);
  for (unsigned i = 0; i < 2000; ++i) {
    const syntax::Expr expr = random_expression(random, 4);
    const SourceFile text("", to_text(expr));
    ASSERT_TRUE(is_same_tree(ExpressionParser(text).whole_expression(), expr)) << text.text();
  }
}

TEST(Layout, KeepsCommentsAndSingleBlankLines) {
  EXPECT_EQ(formatted("// top\n\n\n\nphase late{ // why\n\nrule r:(a&0xFF)|b=>a;\n// last\n}\n\n"
                      "rule kept: a  + // inside\n 0 => a;\n// end"),
            "// top\n\nphase late {  // why\n\n  rule r: (a & 0xFF) | b => a;\n  // last\n}\n\n"
            "rule kept: a  + // inside\n 0 => a;\n// end\n");
}

TEST(Layout, IsThatOfTheShippedRules) {
  std::vector<std::string> files = rule_files(shipped_rules_folder() + "/ops");
  std::ranges::copy(shipped_rule_files(), std::back_inserter(files));
  for (const std::string& path : files)
    EXPECT_EQ(formatted(read_file(path)), read_file(path)) << path;
}

}  // namespace
}  // namespace surefold
