// The shipped rules with one thing changed are near misses, where an unsound engine would show.
#include <gtest/gtest.h>

#include <map>
#include <utility>

#include "import/load.hpp"
#include "prove/check.hpp"
#include "prove/random_terms.hpp"
#include "report/text.hpp"

namespace surefold {
namespace {

// A change that leaves the rule ill-typed only leaves it without instances.
void mutate(const RuleSet& rules, Rule& rule, std::mt19937_64& random) {
  Expr& expr = rule.body.exprs[random() % rule.body.exprs.size()];
  if (random() % 8 == 0) {
    rule.condition = kNoExpr;
  } else if (expr.kind == ExprKind::Literal && !expr.literal.is_float) {
    expr.literal.magnitude ^= Wide{1} << random() % 3;
  } else if (expr.kind == ExprKind::Call && expr.operands.size() > 1 && random() % 3 == 0) {
    std::swap(expr.operands[0], expr.operands[1]);
  } else if (expr.kind == ExprKind::Call) {
    const OpId other = expr.index + 1 + random() % 3;
    if (other < rules.operations.size() && rules.operations[other].is_instruction)
      expr.index = other;
  }
}

RuleSet mutants(const LoadOptions& load, unsigned count) {
  RuleSet rules = load_rules({}, load).at(0);
  const std::vector<Rule> shipped = std::exchange(rules.rules, {});
  std::mt19937_64 random(load.dialect.size());
  while (rules.rules.size() < count) {
    mutate(rules, rules.rules.emplace_back(shipped[random() % shipped.size()]), random);
  }
  return rules;
}

class Mutants : public testing::TestWithParam<const char*> {};

TEST_P(Mutants, GetTheSameVerdictFromBothEngines) {
  const RuleSet rules = mutants({.dialect = GetParam(), .widths = {5, 8}}, rounds(150));
  const auto results = [&](Engine engine) {
    return CheckedRules(rules, {.solver = {engine, 1}}).results();
  };
  const std::vector<RuleResult> fast = results(Engine::Auto);
  const std::vector<RuleResult> plain = results(Engine::Z3);
  std::map<Verdict, unsigned> agreed;
  for (std::size_t i = 0; i < fast.size(); ++i) {
    if (fast[i].verdict == Verdict::Unknown || plain[i].verdict == Verdict::Unknown) continue;
    EXPECT_EQ(fast[i].verdict, plain[i].verdict) << result_text(fast[i]) << result_text(plain[i]);
    ++agreed[fast[i].verdict];
  }
  EXPECT_GT(agreed[Verdict::Proved], rounds(25));
  EXPECT_GT(agreed[Verdict::Refuted], rounds(15));
}

TEST_P(Mutants, ProvedAtAllWidthsHoldAtEachWidth) {
  RuleSet narrow = mutants({.dialect = GetParam(), .widths = {1, 2, 3, 8, 33}}, rounds(200));
  const std::vector<RuleResult> results =
      CheckedRules(narrow, {.solver = {.timeout_seconds = 0.1}}).results();
  std::vector<Rule> claimed;
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (results[i].holds_at_all_widths) claimed.push_back(narrow.rules[i]);
  }
  ASSERT_GT(claimed.size(), rounds(10));
  narrow.rules = claimed;
  const CheckedRules checked(narrow, {.solver = {Engine::Z3}});
  for (const RuleResult& result : checked.results()) {
    EXPECT_NE(result.verdict, Verdict::Refuted) << result_text(result);
  }
}

INSTANTIATE_TEST_SUITE_P(Dialects, Mutants, testing::Values("core", "llvm", "spirv"),
                         [](const auto& dialect) { return dialect.param; });

}  // namespace
}  // namespace surefold
