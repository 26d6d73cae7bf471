// `run`, `opt` and `gen`, as users call them.
#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace surefold {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Opt : public ProgramTest {
 protected:
  Opt() {
    write("a.sir", R"(func @f(%a: i32, %b: i32) -> i32 {
entry:
  %0 = imul i32 %a, 8
  %1 = iand i32 %0, %b
  %2 = inot i32 %1
  %dead = ineg i32 %2
  ret %2
})");
    write("good.rules",
          "feature nands;\nrule shift: a * #c => a << ctz(c) if is_pow2(c);\n"
          "rule nand: ~(a & b) => inand(a, b) when nands;");
    write("bad.rules", "rule wrong: a & b => a;");
  }
};

TEST_F(Opt, RunPrintsHexadecimal) {
  EXPECT_EQ(surefold("run a.sir f 1 -1").out, "0xfffffff7\n");
  EXPECT_EQ(json::parse(surefold("run a.sir @f 0x10 0xFF --format json").out)["result"],
            "0xffffff7f");
  write("v.sir", "dialect llvm; func @f(%v: v2i8) -> v2i8 { %0 = ishl v2i8 1, %v\n ret %0 }");
  EXPECT_EQ(surefold("run v.sir f '[3, 9]'").out, "[0x8, poison]\n");
  for (const char* wrong : {"a.sir f 1", "a.sir g 1 2", "a.sir f 1 0x100000000", "none.sir f"}) {
    EXPECT_EQ(surefold(std::string("run ") + wrong).status, 2) << wrong;
  }
}

TEST_F(Opt, AppliesTheCompiledInPass) {
  const ProgramRun run = surefold("opt a.sir -o out.sir --validate --stats");
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(read("out.sir"), AllOf(HasSubstr("ishl i32 %a, 3"), Not(HasSubstr("ineg"))));
  EXPECT_EQ(surefold("run out.sir f 1 -1").out, "0xfffffff7\n");
  const json statistics = json::parse(run.err);
  EXPECT_EQ(statistics["instructions_in"], 4);
  EXPECT_EQ(statistics["instructions_out"], 3);
  EXPECT_GT(statistics["pass_seconds"], 0);
}

TEST_F(Opt, AppliesOtherRulesUnderFeatures) {
  EXPECT_THAT(surefold("opt a.sir --rules good.rules").out, Not(HasSubstr("inand")));
  const json result =
      json::parse(surefold("opt a.sir --rules good.rules --mattr +nands --format json").out);
  EXPECT_THAT(result["program"].get<std::string>(), HasSubstr("inand"));
  EXPECT_EQ(result["fired"], (json{{"shift", 1}, {"nand", 1}}));
  EXPECT_THAT(surefold("opt a.sir --rules good.rules --mattr +nand").err, HasSubstr("`nands`"));
}

TEST_F(Opt, NothingUnprovedRuns) {
  const ProgramRun refused = surefold("opt a.sir --rules bad.rules --rules good.rules -o out.sir");
  EXPECT_EQ(refused.status, 1);
  EXPECT_EQ(surefold("gen bad.rules good.rules -o out.hpp").status, 1);
  EXPECT_EQ(shell("ls out.*").out, "");
  const ProgramRun skipped =
      surefold("opt a.sir --rules bad.rules --rules good.rules --skip-unproved");
  EXPECT_EQ(skipped.status, 0);
  EXPECT_THAT(skipped.err, HasSubstr("left out `wrong`: refuted"));
  EXPECT_THAT(skipped.out, AllOf(HasSubstr("ishl"), HasSubstr("iand")));
}

TEST_F(Opt, ALoopIsAnErrorThatNamesItsRules) {
  write("loop.rules", "rule push: ~(a & b) => ~a | ~b;\nrule pull: ~a | ~b => ~(a & b);");
  const ProgramRun run = surefold("opt a.sir --rules loop.rules");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("`push`, `pull`"));
  EXPECT_EQ(run.out, "");
}

TEST_F(Opt, AUsersOwnTargetNeedsNoRebuild) {
  write("toy.rules", R"(op toy.nand(a: i32, b: i32): i32 = ~(a & b);
    phase lower { rule toy_nand: ~(a & b) => toy.nand(a, b); })");
  write("toy.json", R"({"rules": ["toy.rules"], "features": ["shifter"], "types": ["i32"], "ops": [
    {"op": "toy.nand"}, {"op": "ishl", "when": "shifter"}]})");
  const std::string command =
      "opt a.sir --target toy.json --only 'toy*' --only shift --rules good.rules";
  EXPECT_THAT(surefold(command + " --validate").out, HasSubstr("toy.nand i32"));
  const ProgramRun illegal = surefold(command + " --mattr -shifter");
  EXPECT_EQ(illegal.status, 2);
  EXPECT_THAT(illegal.err, HasSubstr("no rule lowers `ishl@i32` for the target `toy`"));
}

TEST_F(Opt, ComparesCostsOverAFolder) {
  write("same.sir", "func @g(%a: i8) -> i8 { ret %a }");
  const json report = json::parse(
      surefold(
          "opt --compare . --base-rules good.rules --rules good.rules --mattr +nands --format json")
          .out);
  EXPECT_EQ(report["summary"],
            (json{{"helped", 1}, {"hurt", 0}, {"unchanged", 1}, {"before", 3}, {"after", 2}}));
  EXPECT_THAT(
      surefold("opt --compare . --base-rules good.rules --base-mattr +nands --rules good.rules")
          .out,
      HasSubstr("hurt   ./a.sir: 2 -> 3 (+1, +50.0%)"));
}

TEST_F(Opt, GenIsDeterministicAndListsWhatTheHostLacks) {
  const ProgramRun run = surefold("gen good.rules -o one.hpp --ops imul,ishl,iand,inot -j 1");
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, HasSubstr("left out for lack of `inand`: nand"));
  surefold("gen good.rules -o two.hpp --ops imul,ishl,iand,inot -j 2");
  EXPECT_EQ(read("one.hpp"), read("two.hpp"));
  EXPECT_THAT(read("one.hpp"), AllOf(HasSubstr("\"shift\""), Not(HasSubstr("\"nand\""))));
}

}  // namespace
}  // namespace surefold
