#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace surefold {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kRight = "rule right: a * #c => a << ctz(c) if is_pow2(c);\n";
constexpr const char* kWrong = "rule wrong: ufind_msb_rev(a) => clz(a);\n";
constexpr const char* kHard = "rule hard: udiv(udiv(a@i64, b), c) => udiv(udiv(a, c), b);\n";

class CheckCommand : public ProgramTest {
 protected:
  CheckCommand() { write("a.rules", std::string(kRight) + kWrong); }

  static json without_times(const std::string& text) {
    json report = json::parse(text);
    for (json& rule : report["rules"]) rule.erase("seconds");
    return report;
  }
};

TEST_F(CheckCommand, ExitStatusSaysWhatWasFound) {
  write("hard.rules", kHard);
  write("bad.rules", "rule r: a >> 1 => a;");
  EXPECT_EQ(surefold("check a.rules --only right").status, 0);
  EXPECT_EQ(surefold("check a.rules").status, 1);
  EXPECT_EQ(surefold("check bad.rules").status, 2);
  EXPECT_EQ(surefold("check hard.rules --timeout 0.02").status, 3);
  EXPECT_EQ(surefold("check hard.rules a.rules --timeout 0.02").status, 1);
}

TEST_F(CheckCommand, BadUsageIsNamed) {
  for (const auto& [arguments, message] :
       std::initializer_list<std::pair<std::string, std::string>>{
           {"missing.rules", "missing.rules"},
           {"a.rules --widths 0..8", "1 to 128"},
           {"a.rules --timeout 0", "above 0"},
           {"a.rules --only rigth", "no rule to check"},
           {"a.rules --engine fast", "fast"},
           {"a.rules --shard 3/2", "names no shard"},
           {"a.rules --baseline a.rules", "this is not JSON"},
           {"a.rules --cache a.rules", "not a database"}}) {
    const ProgramRun run = surefold("check " + arguments);
    EXPECT_EQ(run.status, 2) << arguments;
    EXPECT_THAT(run.err, HasSubstr(message));
    EXPECT_EQ(run.out, "");
  }
  EXPECT_EQ(read("a.rules"), std::string(kRight) + kWrong);
}

TEST_F(CheckCommand, TextShowsTheCounterexample) {
  EXPECT_EQ(surefold("check a.rules").out,
            "a.rules:2: refuted: wrong\n  a: i8 = 0x0\n"
            "  the pattern gives 0xff, the replacement 0x8 (i8)\n  more: surefold explain a.rules "
            "wrong\n2 rules: 1 proved, 1 refuted\n");
}

TEST_F(CheckCommand, JsonIsTheSameFromBothEngines) {
  const json report = without_times(surefold("check a.rules --widths 8,9 --format json").out);
  EXPECT_EQ(report["format"], 1);
  EXPECT_EQ(report["summary"], json::parse(R"({"proved": 1, "approximate": 0, "refuted": 1,
      "vacuous": 0, "unknown": 0, "unsupported": 0})"));
  EXPECT_EQ(report["rules"][1]["instances"], 2);
  EXPECT_EQ(report["rules"][1]["counterexample"], json::parse(R"({"types": {"a": "i8"},
      "inputs": {"a": "0x0"}, "result_type": "i8", "lhs": "0xff", "rhs": "0x8"})"));
  EXPECT_EQ(without_times(surefold("check a.rules --widths 8,9 --format json --engine z3").out),
            report);
}

TEST_F(CheckCommand, EmitsAScriptForEachInstance) {
  surefold("check a.rules --emit-smt out/smt");
  EXPECT_EQ(shell("ls out/smt | wc -l").out, "8\n");
  EXPECT_THAT(read("out/smt/wrong_core_1_4.smt2"),
              testing::AllOf(HasSubstr("(_ BitVec 64)"), testing::EndsWith("(check-sat)\n")));
}

TEST_F(CheckCommand, SarifPointsAtTheRule) {
  write("my rules.rules", kWrong);
  const json run = json::parse(surefold("check 'my rules.rules' --format sarif").out)["runs"][0];
  ASSERT_EQ(run["results"].size(), 1U);
  EXPECT_EQ(run["results"][0]["level"], "error");
  EXPECT_EQ(
      run["results"][0]["locations"][0]["physicalLocation"],
      json::parse(
          R"({"artifactLocation": {"uri": "my%20rules.rules"}, "region": {"startLine": 1}})"));
}

TEST_F(CheckCommand, JunitKeepsPathsAsText) {
  write("<a&\"b>.rules", std::string(kRight) + kWrong);
  EXPECT_THAT(surefold("check '<a&\"b>.rules' --format junit -o report.xml").out,
              HasSubstr("1 refuted"));
  EXPECT_EQ(shell("python3 -c \"import xml.etree.ElementTree as xml\n"
                  "case = xml.parse('report.xml').find('.//failure/..')\n"
                  "print(case.get('name'), case.get('file'))\"")
                .out,
            "wrong <a&\"b>.rules\n");
}

TEST_F(CheckCommand, ABaselineLetsOnlyKnownFailuresPass) {
  EXPECT_EQ(surefold("check a.rules --write-baseline known.json").status, 0);
  write("moved.rules", "\n// Elsewhere now.\nrule renamed:\n  ufind_msb_rev(x) => clz(x);\n");
  EXPECT_EQ(surefold("check moved.rules --baseline known.json").status, 0);
  write("new.rules", std::string(kWrong) + "rule fresh: a + 1 => a;");
  const ProgramRun run = surefold("check new.rules --baseline known.json");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, testing::AllOf(HasSubstr("fresh"), Not(HasSubstr("wrong"))));
}

TEST_F(CheckCommand, ShardsMergeIntoTheWholeReport) {
  const std::string cases =
      "check '" SUREFOLD_SOURCE_DIR "/tests/cases/miscompiles_llvm.rules' a.rules --format json";
  for (const char* number : {"1", "2", "3"})
    surefold(cases + " --shard " + number + "/3 -o " + number + ".json");
  const ProgramRun merged = surefold("merge 3.json 1.json 2.json --format json");
  EXPECT_EQ(merged.status, 1);
  EXPECT_EQ(without_times(merged.out), without_times(surefold(cases).out));
  EXPECT_THAT(surefold("merge 1.json 3.json").err, HasSubstr("shard 2/3 is missing"));
  EXPECT_THAT(surefold("merge 1.json 2.json 2.json").err, HasSubstr("twice"));
}

TEST_F(CheckCommand, ACacheAnswersWhatThereIsNoTimeToProve) {
  const std::string hurried = "check a.rules --only right --engine z3 --widths 8 --timeout 1e-9";
  ASSERT_EQ(surefold(hurried + " --cache c.db").status, 3);
  ASSERT_EQ(surefold("check a.rules --only right --engine z3 --widths 8 --cache c.db").status, 0);
  EXPECT_EQ(surefold(hurried + " --cache c.db").status, 0);
}

TEST_F(CheckCommand, ADamagedRecordIsNotBelieved) {
  surefold("check a.rules --cache c.db");
  ASSERT_EQ(
      shell("python3 -c \"import sqlite3; db = sqlite3.connect('c.db')\n"
            "assert db.execute('update records set record = zeroblob(32)').rowcount; db.commit()\"")
          .status,
      0);
  EXPECT_THAT(surefold("check a.rules --cache c.db").out, HasSubstr("1 proved, 1 refuted"));
}

TEST_F(CheckCommand, ACacheSurvivesRivalsAndKills) {
  const ProgramRun run = shell(R"(
      for wait in 0.004 0.008 0.012 0.02 0.04; do
        timeout -s KILL $wait "$surefold" check a.rules --widths 1..24 --cache c.db >/dev/null &
      done
      for i in 1 2 3; do "$surefold" check a.rules --widths 2..2$i --cache c.db | tail -n 1 & done
      wait
      "$surefold" check a.rules --cache c.db | tail -n 1)");
  const std::string line = "2 rules: 1 proved, 1 refuted\n";
  EXPECT_EQ(run.out, line + line + line + line) << run.err;
}

}  // namespace
}  // namespace surefold
