#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "cli/program.hpp"

namespace surefold {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

const std::string kBasic = " --ops iadd,isub,ineg,imul,iand,ior,ixor,inot,ishl,ushr,ishr";

class SuperoptCommand : public ProgramTest {
 protected:
  json search(const std::string& arguments) const {
    const ProgramRun run = surefold("superopt " + arguments + " --format json");
    EXPECT_EQ(run.err, "");
    return json::parse(run.out);
  }
};

TEST_F(SuperoptCommand, ReachesTheBestKnownCostsUpToFiveWithAnswersThatCheck) {
  std::istringstream table(read_file(SUREFOLD_SOURCE_DIR "/tests/cases/superopt.tsv"));
  std::string rules;
  std::string line;
  for (std::getline(table, line); std::getline(table, line);) {
    std::istringstream row(line);
    std::array<std::string, 5> fields;
    for (std::string& field : fields) std::getline(row, field, '\t');
    const auto& [name, best, expression, condition, operations] = fields;
    if (std::stoi(best) > 5) continue;
    const json found =
        search(fmt::format("-e '{}' --ops {} --timeout 600 {}", expression, operations,
                           condition.empty() ? "" : "--if '" + condition + "'"));
    EXPECT_LE(found["cost"], std::stoi(best)) << name;
    EXPECT_EQ(found["lower_bound"], found["cost"]) << name;
    rules += fmt::format("rule {}: {} => {} if {};\n", name, expression,
                         found["expr"].get<std::string>(), condition.empty() ? "true" : condition);
  }
  write("found.rules", rules);
  EXPECT_EQ(surefold("check found.rules --timeout 600").out, "23 rules: 23 proved\n");
}

TEST_F(SuperoptCommand, SolvesForConstantsThatTheInputDoesNotHave) {
  EXPECT_EQ(search("-e '(a@i32 * 1001 + 5) * 77 + a * 9'" + kBasic)["cost"], 2);
  EXPECT_EQ(search("-e 'udiv(a@i16, 10)' --ops umul_high,ushr")["expr"],
            "ushr(umul_high(a, 0xcccd), 3)");
  EXPECT_EQ(search("-e 'a@i64 & 0xff00 | a & 0xf000000000'" + kBasic)["expr"], "a & 0xf00000ff00");
}

TEST_F(SuperoptCommand, SearchesAUsersOperationAndATargetsCosts) {
  write("mine.rules", "op blend(m: i32, a: i32, b: i32): i32 = m & a | ~m & b;");
  EXPECT_EQ(search("-e 'b ^ (a ^ b) & m@i32' --rules mine.rules --ops blend,ixor,iand")["expr"],
            "blend(m, a, b)");
  EXPECT_EQ(search("-e 'a@i32 * 3' --target generic")["cost"], 2);
  EXPECT_EQ(search("-e '~(a@i32 & b)' --target midgard")["cost"], 1);
}

TEST_F(SuperoptCommand, NeverAnswersWithWhatIsArbitraryOrPoison) {
  write("bsr.rules", "op bsr(a: i32): i32 = ufind_msb(a) arbitrary if a == 0;");
  const std::string problem = "-e 'ufind_msb(a@i32)' --rules bsr.rules --ops bsr --timeout 0.5";
  EXPECT_TRUE(search(problem)["cost"].is_null());
  EXPECT_EQ(search(problem + " --if 'a != 0'")["expr"], "bsr(a)");
  EXPECT_EQ(search("-e 'a@i32 << (b & 31)' --dialect llvm --ops ishl,iand")["cost"], 2);
}

TEST_F(SuperoptCommand, ImprovesALongFunctionWindowByWindow) {
  std::string text = "func @f(%v0: i32, %b: i32, %c: i32, %d: i32) -> i32 {\nentry:\n";
  for (int i = 0; i < 6; ++i) {
    text += fmt::format(
        "%o{0} = ior i32 %v{0}, %{2}\n%n{0} = iand i32 %v{0}, %{2}\n%s{0} = iadd i32 %o{0}, "
        "%n{0}\n%v{1} = imul i32 %s{0}, %s{0}\n",
        i, i + 1, "bcd"[i % 3]);
  }
  write("long.sir", text + "ret %v6\n}\n");
  const json found = search("long.sir --timeout 4" + kBasic);
  EXPECT_EQ(found["input_cost"], 24);
  EXPECT_EQ(found["cost"], 12);
  write("short.sir", found["function"]);
  EXPECT_EQ(surefold("run short.sir f 3 5 7 11").out, surefold("run long.sir f 3 5 7 11").out);
}

TEST_F(SuperoptCommand, ReturnsTheInputWhenTimeIsShort) {
  const json found = search("-e '(a@i32 * b + c) * a + b * c' --timeout 0.01" + kBasic);
  EXPECT_EQ(found["cost"], 5);
  EXPECT_EQ(found["timed_out"], true);
  EXPECT_LT(found["lower_bound"], 5);
}

TEST_F(SuperoptCommand, Generalizes) {
  const auto rule = [&](const std::string& expression) {
    return search("-e '" + expression + "' --generalize" + kBasic)["rule"];
  };
  EXPECT_EQ(rule("a@i32 + 100 + 23"), "rule found: a + #k1 + #k2 => a + (k1 + k2);");
  EXPECT_EQ(rule("udiv(a@i32, 16)"), "rule found: udiv(a, #k) => ushr(a, ctz(k)) if is_pow2(k);");
  EXPECT_EQ(rule("(a@i32 | 12) & 3"), "rule found: (a | #k1) & #k2 => a & k2 if (k1 & k2) == 0;");
}

TEST_F(SuperoptCommand, FindsLoweringsThatTheDatabaseLacks) {
  write("tiny.json", R"({"ops": [{"op": ["isub", "iand", "ixor"]}]})");
  write("none.rules", "");
  const ProgramRun run = surefold(
      "superopt --lower --target tiny.json --rules none.rules --only ior --only iadd --only inot");
  EXPECT_THAT(run.out, HasSubstr("rule lower_iadd_i32: a@i32 + b@i32 => ")) << run.err;
  write("found.rules", run.out);
  write("f.sir",
        "func @f(%a: i32, %b: i32) -> i32 {\nentry:\n%0 = ior i32 %a, %b\n%1 = iadd i32 %0, %a\n%2 "
        "= inot i32 %1\nret %2\n}\n");
  EXPECT_EQ(surefold("opt f.sir --rules found.rules --target tiny.json --validate").status, 0);
}

TEST_F(SuperoptCommand, NamesBadInput) {
  EXPECT_THAT(surefold("superopt -e 'a + 1' --ops iad").err, HasSubstr("did you mean `iadd`?"));
  EXPECT_THAT(surefold("superopt -e 'a@i128 + 1'").err, HasSubstr("64 bits"));
  EXPECT_THAT(surefold("superopt -e 'a + 1' --if 'a != a'").err, HasSubstr("no input"));
}

class MineCommand : public ProgramTest {
 protected:
  MineCommand() {
    write("known.rules", "rule known: a - a => 0;\nrule spread: a * 3 => a + a + a;\n");
    write("a.ll", R"(define i32 @f(i32 noundef %x, i32 %y, ptr %p) {
  %1 = add nsw i32 %x, 40
  %2 = add i32 %1, 2, !dbg !7
  store i32 %2, ptr %p
  %3 = add i32 %y, 7
  %4 = add i32 %3, 9
  %5 = or i32 %x, %y
  %6 = and i32 %5, %x
  %7 = call i32 @g(i32 %4, i32 %6)
  %8 = sub i32 %7, %7
  %9 = mul i32 %y, 3
  store i32 %9, ptr %p
  ret i32 %8
}
)");
  }
};

TEST_F(MineCommand, RanksNewGeneralRulesAndDropsThoseThatLoop) {
  const ProgramRun run = surefold("mine a.ll --rules known.rules -o new.rules");
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(read("new.rules"),
            "// Saves 2 instructions.\nrule iadd_of_iadd: a + #k1 + #k2 => a + (k1 + k2);\n\n"
            "// Saves 2 instructions.\nrule iand_of_ior: (a | b) & a => a;\n");
  EXPECT_EQ(surefold("check new.rules").status, 0);
  EXPECT_EQ(surefold("lint known.rules new.rules").status, 0);
}

TEST_F(MineCommand, ANameAtTwoWidthsIsTwoValues) {
  const std::string start = "define void @f(i32 %a) {\n  %b = xor i64 %a, -1\n";
  write("b.ll", start + "  %c = add i32 %a, 40\n  %d = add i32 %c, 2\n  ret i32 %d\n}\n");
  EXPECT_THAT(surefold("mine b.ll --rules known.rules").out, HasSubstr("rule iadd_of_iadd"));
  write("b.ll", start + start + "}\n");
  EXPECT_THAT(surefold("mine b.ll").err,
              AllOf(HasSubstr("b.ll:1:1"), HasSubstr("no line with `}` ends this function")));
}

TEST_F(MineCommand, ReadsSpirv) {
  write("a.comp", R"(#version 450
layout(binding = 0) buffer Data { uint v[]; };
void main() { v[0] = (v[1] + 40u) + 2u; }
)");
  if (shell("glslangValidator -V a.comp -o a.spv").status != 0)
    GTEST_SKIP() << "no glslangValidator";
  const ProgramRun run = surefold("mine a.spv --rules known.rules");
  if (run.err.find("no SPIR-V support") != std::string::npos) GTEST_SKIP() << run.err;
  EXPECT_THAT(run.out, HasSubstr("a + #k1 + #k2 => a + (k1 + k2);")) << run.err;
}

TEST_F(MineCommand, ShardsUnderGnuParallelFillOneCache) {
  const std::string whole = surefold("mine a.ll --rules known.rules").out;
  ASSERT_EQ(shell("HOME=. parallel --halt now,fail=1 \"$surefold\" mine a.ll --rules known.rules "
                  "--cache c.db --shard {}/3 -o {}.rules ::: 1 2 3")
                .status,
            0);
  EXPECT_NE(read("1.rules"), whole);
  const std::string before = read("c.db");
  EXPECT_EQ(surefold("mine a.ll --rules known.rules --cache c.db").out, whole);
  EXPECT_EQ(read("c.db").size(), before.size());
}

}  // namespace
}  // namespace surefold
