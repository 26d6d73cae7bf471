#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/program.hpp"
#include "import/profile.hpp"

namespace surefold {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// What the build has proved need not be proved again.
constexpr const char* kCache = R"( --cache "${surefold%/*}/surefold-proofs.db")";

class Lint : public ProgramTest {
 protected:
  // Each finding as its kind and its rules.
  std::vector<std::string> findings(const std::string& arguments) {
    const ProgramRun run = surefold("lint --format json " + arguments + kCache);
    report_ = json::parse(run.out);
    std::vector<std::string> all;
    for (const json& finding : report_["findings"]) {
      all.push_back(fmt::format("{}: {}", finding["kind"].get<std::string>(),
                                fmt::join(finding["rules"].get<std::vector<std::string>>(), " ")));
    }
    EXPECT_EQ(run.status, all.empty() ? 0 : 1) << run.err;
    return all;
  }

  std::vector<std::string> findings_in(const std::string& rules, const std::string& options = "") {
    write("a.rules", rules);
    return findings("a.rules " + options);
  }

  json report_;
};

TEST_F(Lint, FindsEachLoopWithAProgramThatReallyLoops) {
  const std::string rules = "'" SUREFOLD_SOURCE_DIR "/tests/cases/loops.rules'";
  EXPECT_THAT(findings(rules),
              ElementsAre("loop: demorgan_push demorgan_pull",
                          "loop: three_mul three_shift three_add", "loop: grow_min"));
  for (const json& finding : report_["findings"]) {
    write("witness.sir", finding["witness"]);
    EXPECT_THAT(surefold("opt witness.sir --rules " + rules + kCache).err,
                HasSubstr("loop for ever"));
  }
}

TEST_F(Lint, FindsLoopsOnlyWhereTheRulesCanMeet) {
  const auto pair = [](const std::string& first, const std::string& second) {
    return fmt::format(
        "feature f, g, h; feature more implies f; rule there: a * #c => -(a * -c) {};"
        "rule back: -(a * #c) => a * -c {};",
        first, second);
  };
  EXPECT_THAT(findings_in(pair("when f && !h", "when g")), testing::SizeIs(1));
  EXPECT_THAT(report_["findings"][0]["message"].get<std::string>(), HasSubstr("--mattr +f"));
  EXPECT_THAT(
      findings_in("feature f; feature more implies f; rule there: a - b => a + -b when more;"
                  "rule back: a + -b => a - b when !f;"),
      IsEmpty());
  EXPECT_THAT(
      findings_in("rule there: a - b => a + -b; phase late { rule back: a + -b => a - b; }"),
      IsEmpty());
  EXPECT_THAT(findings_in("rule small: imax(a, #c) => ilt(a, c) ? c : a if ule(c, 77);"
                          "rule large: ilt(a, #c) ? c : a => imax(a, c) if uge(c, 77);"),
              ElementsAre("loop: small large"));
}

TEST_F(Lint, FindsShadowedRules) {
  EXPECT_THAT(findings_in("rule general: a * #c => a << ctz(c) if is_pow2(c); rule special: 8 * (x "
                          "+ y) => (x + y) << 3;"),
              ElementsAre("shadowed: general special"));
  for (const char* rules :
       {"rule special: a * 8 => a << 3; rule general: a * #c => a << ctz(c) if is_pow2(c);",
        "rule narrow: a@i8 + 0 => a; rule any: a + 0 => a;",
        "feature f; rule guarded: a + 0 => a when f; rule always: a + 0 => a;",
        "rule once: ~(~a as t) => a if one_use(t); rule always: ~~a => a;",
        "rule known: a & #c => a if a & ~c == 0; rule ones: a & -1 => a;",
        "rule flagged: iadd[nsw](a, 0) => a; rule plain: a + 0 => a;",
        "rule first: a + 0 => a; phase late { rule again: a + 0 => a; }"}) {
    EXPECT_THAT(findings_in(rules), IsEmpty()) << rules;
  }
}

TEST_F(Lint, FindsCostlierRulesOutsideLowering) {
  EXPECT_THAT(findings_in("rule dearer: a << 3 => a * 8;", "--target generic"),
              ElementsAre("costlier: dearer"));
  EXPECT_THAT(findings_in("phase lower { rule dearer: a << 3 => a * 8; }", "--target generic"),
              IsEmpty());
}

TEST_F(Lint, FindsWhatATargetCannotLower) {
  write(
      "toy.json",
      R"({"types": ["i32"], "rules": ["lowering/arithmetic"], "ops": [{"op": ["isub", "iadd"]}]})");
  EXPECT_THAT(findings_in("", "--target toy.json"), testing::Contains("unlowered: "));
  EXPECT_THAT(report_.dump(), HasSubstr("`imul@i32`"));
  EXPECT_THAT(report_.dump(), testing::Not(HasSubstr("`ineg@i32`")));
}

TEST_F(Lint, FindsLiteralsThatChangeSign) {
  EXPECT_THAT(findings_in("rule r: ilt(a, 200) => ige(199, a);"), testing::Contains("literal: r"));
  EXPECT_THAT(
      findings_in("rule r: ult(a, 200) => uge(199, a); rule s: ilt(a@i32, 200) => ige(199, a);"),
      IsEmpty());
}

TEST_F(Lint, SaysWhichPhasesTerminate) {
  EXPECT_THAT(
      findings_in("rule shrinks: ~~a => a; phase lower { rule expands: inand(a, b) => ~(a & b); }"
                  "phase late { rule turns: (a + #b) + c => (a + c) + b if !is_const(c); }"),
      IsEmpty());
  ASSERT_EQ(report_["terminating"].size(), 2);
  EXPECT_EQ(report_["terminating"][1]["phase"], "lower");
}

TEST_F(Lint, FindsNothingInTheShippedDatabase) {
  for (const std::string dialect : {"core", "llvm", "spirv"})
    EXPECT_THAT(findings("--dialect " + dialect), IsEmpty());
  for (const std::string& target : shipped_targets())
    EXPECT_THAT(findings("--target " + target), IsEmpty()) << target;
  EXPECT_THAT(findings("--target x86-sse4.1 --mattr +bmi1,+bmi2,+lzcnt,+popcnt"), IsEmpty());
}

}  // namespace
}  // namespace surefold
