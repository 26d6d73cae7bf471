#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace surefold {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

class ExplainCommand : public ProgramTest {
 protected:
  json explain(const std::string& arguments) const {
    return json::parse(surefold("explain " + arguments + " --format json").out)["rules"][0];
  }

  std::vector<std::string> changes(const std::string& arguments) const {
    std::vector<std::string> all;
    const json rule = explain(arguments);
    for (const json& repair : rule["repairs"]) all.push_back(repair["change"]);
    return all;
  }
};

TEST_F(ExplainCommand, TracesBothSidesAndOffersTheWeakestCondition) {
  const ProgramRun run = surefold("explain -e 'ufind_msb_rev(a) => clz(a)'");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, HasSubstr(R"(
pattern
  ufind_msb_rev  i8  0xff  -1  11111111
  └ a            i8  0x00   0  00000000
replacement
  clz            i8  0x08   8  00001000
  │                            ^^^^ ^^^  these bits differ
  └ a            i8  0x00   0  00000000

At these types, 1 of 256 inputs fails (0.391%).
It fails at i8, i16, i32, i64.
It holds at no type.

Repairs, each proved:
  1. require `a != 0` (weakest)
     rule r: ufind_msb_rev(a) => clz(a) if a != 0;
)"));
}

TEST_F(ExplainCommand, FindsTheSmallestInputsAtTheNarrowestFailingWidth) {
  const json rule = explain("-e 'ugt(a, 100) && ugt(a + a + a, 126) && ugt(width(a), 8) => false'");
  EXPECT_EQ(rule["counterexample"]["types"]["a"], "i16");
  EXPECT_EQ(rule["counterexample"]["inputs"]["a"], "0x65");
  EXPECT_EQ(rule["holds_at"], json({"i8"}));
}

TEST_F(ExplainCommand, SaysWhereAnEdgeStarts) {
  EXPECT_THAT(surefold("explain --dialect llvm -e '(a + b) * 2 => iadd[nsw](a, b) * 2'").out,
              testing::ContainsRegex("├ iadd.nsw.[^\n]*poison starts here"));
  EXPECT_THAT(surefold("explain --dialect spirv -e 'a * 0 => udiv(0, a) + 0'").out,
              testing::ContainsRegex("├ udiv[^\n]*undefined behaviour starts here"));
  EXPECT_THAT(
      surefold(
          "explain -e 'ubitfield_extract(a, o, n) + 1 => ubfe(a, o, n) + 1 if ult(n, 8) && n != 0'")
          .out,
      HasSubstr("the result is arbitrary, and may be this"));
}

TEST_F(ExplainCommand, OffersEachKindOfRepair) {
  using testing::Contains;
  EXPECT_THAT(changes("-e 'ufind_msb(a@i32) => 32 - clz(a)'"), Contains("write `31` for `32`"));
  EXPECT_THAT(changes("-e '~(a & ~b) => iornot(a, b)'"),
              Contains("write `iornot(b, a)` for `iornot(a, b)`"));
  EXPECT_THAT(changes("-e 'udiv(a, 2) => ishr(a, 1)'"),
              Contains("write `ushr(a, 1)` for `ishr(a, 1)`"));
  EXPECT_THAT(changes("-e 'a << 16 => a'"), Contains("hold `a` to i8, i16"));
  EXPECT_THAT(changes("--dialect llvm -e 'a + b => iadd[nuw](b, a)'"),
              Contains("drop `nuw` from `iadd`"));
}

TEST_F(ExplainCommand, SaysWhenAConditionIsTooStrong) {
  EXPECT_THAT(changes("-e 'a * #c => a << ctz(c) if is_pow2(c) && c != 4'"),
              testing::Contains("`c != 4` is not needed"));
  EXPECT_THAT(changes("-e 'ufind_msb_rev(a) => clz(a) if ugt(a, 5)'"),
              testing::ElementsAre("`a != 0` is enough for `ugt(a, 5)`"));
  EXPECT_THAT(changes("-e 'ufind_msb_rev(a) => clz(a) if ugt(a, 0)'"), testing::IsEmpty());
}

TEST_F(ExplainCommand, MostWrongCasesGetARepairThatChecksWhenPasted) {
  unsigned refuted = 0;
  unsigned repaired = 0;
  for (const std::string name : {"origins", "miscompiles", "miscompiles_llvm"}) {
    const std::string file = SUREFOLD_SOURCE_DIR "/tests/cases/" + name + ".rules";
    std::string pasted = read_file(file);
    const json report =
        json::parse(surefold("explain '" + file + "' 'refuted_*' --format json").out);
    for (const json& rule : report["rules"]) {
      EXPECT_TRUE(rule.contains("trace")) << rule["name"];
      ++refuted;
      repaired += rule["repairs"].empty() ? 0 : 1;
      for (const json& repair : rule["repairs"]) {
        pasted += repair["rule"].get<std::string>().replace(
                      0, 5, "rule pasted" + std::to_string(pasted.size())) +
                  "\n";
      }
    }
    write("pasted.rules", pasted);
    const ProgramRun run = surefold("check pasted.rules --only 'pasted*' --timeout 60");
    EXPECT_EQ(run.status, 0) << run.out << run.err;
  }
  EXPECT_GE(3 * repaired, 2 * refuted);
}

TEST_F(ExplainCommand, TheReproducerRunsToBothResults) {
  const json example =
      explain("-e 'udiv(a, #c) => ushr(a, ctz(c)) if c != 0' -o case.sir")["counterexample"];
  const std::string argument = example["inputs"]["a"];
  EXPECT_EQ(surefold("run case.sir pattern " + argument).out,
            example["lhs"].get<std::string>() + "\n");
  EXPECT_EQ(surefold("run case.sir replacement " + argument).out,
            example["rhs"].get<std::string>() + "\n");

  explain("--dialect llvm -e 'clz(a + #c) => clz(iadd[nsw](a, c))' -o case.ll");
  EXPECT_THAT(read("case.ll"),
              AllOf(HasSubstr("define i8 @tgt(i8 %a)"), HasSubstr("add nsw i8 %a, "),
                    HasSubstr("declare i8 @llvm.ctlz.i8(i8, i1)")));
  EXPECT_THAT(surefold("explain -e 'a + 1 => a' -o case.ll").err, HasSubstr("--dialect llvm"));
}

TEST_F(ExplainCommand, WorksOnMesaAndAliveRules) {
  write("mesa.json",
        R"({"passes": [{"name": "p", "rules": [{"id": "p.0", "search": ["ubfe", "a", 0, "#b"],
      "replace": ["iand", "a", ["ushr", 4294967295, ["ineg", "b"]]], "condition": "true"}]}]})");
  EXPECT_FALSE(explain("mesa.json p.0")["repairs"].empty());
  write("alive.opt", "Name: lost wrap\n%r = add %x, %y\n=>\n%r = add nsw %x, %y\n");
  EXPECT_THAT(changes("alive.opt 'lost wrap'"), testing::Contains("drop `nsw` from `iadd`"));
  EXPECT_THAT(surefold("explain alive.opt 'lost warp'").err,
              HasSubstr("did you mean `lost wrap`?"));
}

TEST_F(ExplainCommand, TheHtmlReportHasTracesAndKeepsNamesAsText) {
  write("a.opt", "Name: <script>x</script>\n%r = add %x, 1\n=>\n%r = add %x, 3\n");
  const std::string page = surefold("check a.opt --format html").out;
  EXPECT_THAT(page, AllOf(HasSubstr("&#60;script&#62;x"), HasSubstr("<mark>1</mark>"),
                          testing::Not(HasSubstr("<script>x")), testing::Not(HasSubstr("http"))));
}

}  // namespace
}  // namespace surefold
