#include "prove/check.hpp"

#include <gmock/gmock.h>

#include <filesystem>

#include "import/load.hpp"
#include "report/summary.hpp"
#include "report/text.hpp"

namespace surefold {
namespace {

RuleResult check_one(const std::string& text, const CheckOptions& options = {},
                     const LoadOptions& load = {}) {
  const RuleSet rules = load_rules_from_text(text, load);
  return CheckedRules(rules, options).results().at(0);
}

std::vector<std::string> case_files() {
  std::vector<std::string> names;
  for (const auto& entry :
       std::filesystem::directory_iterator(SUREFOLD_SOURCE_DIR "/tests/cases")) {
    if (entry.path().extension() == ".rules" && entry.path().stem() != "loops") {
      names.push_back(entry.path().stem());
    }
  }
  return names;
}

class Cases : public testing::TestWithParam<std::string> {
 protected:
  static std::vector<RuleResult> results(const CheckOptions& options,
                                         const LoadOptions& load = {}) {
    const std::string path = SUREFOLD_SOURCE_DIR "/tests/cases/" + GetParam() + ".rules";
    return CheckedRules(load_rules({path}, load).at(0), options).results();
  }
};

TEST_P(Cases, GetTheVerdictInTheirNames) {
  const std::vector<RuleResult> all = results({.solver = {.timeout_seconds = 120}});
  ASSERT_FALSE(all.empty());
  for (const RuleResult& result : all) {
    EXPECT_TRUE(result.name.starts_with(verdict_name(result.verdict))) << result_text(result);
  }
}

INSTANTIATE_TEST_SUITE_P(Files, Cases, testing::ValuesIn(case_files()),
                         [](const auto& file) { return file.param; });

TEST(Check, ShowsTheSimplestInputAtTheNarrowestWidth) {
  const RuleResult result = check_one("rule r: ufind_msb_rev(a) => clz(a);");
  EXPECT_EQ(result.instances, 4U);
  EXPECT_EQ(detail_text(result),
            "  a: i8 = 0x0\n  the pattern gives 0xff, the replacement 0x8 (i8)\n");
}

TEST(Check, NamesPoisonAndUndefinedResults) {
  const LoadOptions llvm{.dialect = "llvm"};
  EXPECT_EQ(
      value_text(
          check_one("rule r: a + b => iadd[nsw](a, b);", {}, llvm).counterexample->replacement),
      "poison");
  EXPECT_EQ(
      value_text(check_one("rule r: a * 0 => udiv(0, a);", {}, llvm).counterexample->replacement),
      "undefined");
}

TEST(Check, ATimeOutIsUnknownInEitherEngine) {
  const std::string hard = "rule r: udiv(udiv(a@i64, b), c) => udiv(udiv(a, c), b);";
  for (const Engine engine : {Engine::Auto, Engine::Z3}) {
    const RuleResult result = check_one(hard, {.solver = {engine, 0.05}});
    EXPECT_EQ(result.verdict, Verdict::Unknown);
    EXPECT_THAT(result.reason, testing::HasSubstr("timed out at (a: i64"));
  }
}

TEST(Check, OnlyProvedRulesAreHandedOn) {
  const RuleSet rules = load_rules_from_text(
      "rule wrong: a + 1 => a; rule right: a + 0 => a; rule idle: a & #c => 0 if ult(c, 0);");
  EXPECT_THAT(CheckedRules(rules, {}).proved(), testing::ElementsAre(&rules.rules[1]));
}

TEST(AllWidths, ProvesBitwiseAndLinearRulesAtOnce) {
  for (const std::string rule :
       {"~(a & b) => ~a | ~b", "(a ^ b) + 2 * (a & b) => a + b", "a * 3 - a => a + a",
        "a + 5 == b + 5 => a == b", "a & -a | a & (a - 1) => a", "umin(a, b) + umax(a, b) => a + b",
        "a + #c => a | c if a & c == 0", "ilt(~a, ~b) => ilt(b, a)"}) {
    EXPECT_TRUE(check_one("rule r: " + rule + ";").holds_at_all_widths) << rule;
  }
}

TEST(AllWidths, IsNotClaimedOfRulesThatHoldOnlyAtSomeWidths) {
  for (const std::string rule :
       {"a * 64 * 64 * 64 * 64 * 64 * 64 * 64 * 64 * 64 * 64 * 64 => 0",
        "a & 64 * 64 * 64 * 64 * 64 * 64 * 64 * 64 * 64 * 64 * 64 => 0", "a + 1 + 1 == a => false",
        "-a & width(a) & 1 => 0", "a << 64 => a", "a@i8 * 16 * 16 => 0"}) {
    const RuleResult result = check_one("rule r: " + rule + ";");
    EXPECT_EQ(result.verdict, Verdict::Proved) << rule;
    EXPECT_FALSE(result.holds_at_all_widths) << rule;
  }
}

TEST(Fingerprint, FollowsContentAlone) {
  const std::string original = check_one("rule r: a + #c => a - -c if c != 1;").fingerprint;
  EXPECT_EQ(check_one("\n\nphase late { rule other:\n iadd(x, #k) => x - (-k) if k != 0x1; }")
                .fingerprint,
            original);
  for (const std::string other :
       {"a + #c => a - -c", "a + c => a - -c if c != 1", "a + #c => a - -c if c != 2",
        "a@i8 + #c => a - -c if c != 1", "a + #c => -c - a if c != 1"}) {
    EXPECT_NE(check_one("rule r: " + other + ";").fingerprint, original) << other;
  }
  // Stored baselines hold these.
  EXPECT_EQ(original, "ad05483bedc204535166085dea6e3705");
}

}  // namespace
}  // namespace surefold
