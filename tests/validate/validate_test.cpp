// The validator must catch what a wrong pass could do. Each case edits a function by hand.
#include "validate/validate.hpp"

#include <gmock/gmock.h>

#include <numeric>

#include "hosts/pass_fixture.hpp"

namespace surefold {
namespace {

// The two bodies have their instructions and literals in the same places, and so the same ids.
Verdict verdict_on(const char* dialect, const std::string& before, const std::string& after) {
  const RuleSet& rules = shipped_rules(dialect);
  const auto read = [&](const std::string& body) {
    return read_text("func @f(%a: i32, %b: i32, %p: ptr) -> i32 {\n" + body + "\nret %r\n}", rules);
  };
  const ir::Module old = read(before);
  const ir::Module made = read(after);
  ir::History history{std::vector<ir::ValueId>(made.functions[0].values.size()), {}};
  std::iota(history.successors.begin(), history.successors.end(), 0);
  history.origins = history.successors;
  const std::vector<ValidationFault> faults =
      validate(rules, old.functions[0], made.functions[0], history, {});
  return faults.empty() ? Verdict::Proved : faults[0].verdict;
}

TEST(Validate, ComparesValues) {
  EXPECT_EQ(verdict_on("core", "%r = imul i32 %a, 8", "%r = ishl i32 %a, 3"), Verdict::Proved);
  EXPECT_EQ(verdict_on("core", "%r = idiv i32 %a, 8", "%r = ishr i32 %a, 3"), Verdict::Refuted);
  EXPECT_EQ(verdict_on("core", "%r = iadd i32 %a, 8", "%r = iadd i32 %a, 9"), Verdict::Refuted);
}

TEST(Validate, LooksPastAValueThatDiffersOnlyInBitsThatNothingReads) {
  const std::string before = "%0 = ior i32 %a, 256\n%1 = iadd i32 %0, %b\n";
  const std::string after = "%0 = ior i32 %a, 512\n%1 = iadd i32 %0, %b\n";
  const std::string low = "%r = iand i32 %1, 255";
  const std::string high = "%r = iand i32 %1, 511";
  EXPECT_EQ(verdict_on("core", before + low, after + low), Verdict::Proved);
  EXPECT_EQ(verdict_on("core", before + high, after + high), Verdict::Refuted);
}

TEST(Validate, AllowsLessPoisonAndFreedomButNotMore) {
  for (const char* dialect : {"core", "llvm"}) {
    EXPECT_EQ(verdict_on(dialect, "%r = iadd[nsw] i32 %a, %b", "%r = iadd i32 %b, %a"),
              Verdict::Proved);
    EXPECT_EQ(verdict_on(dialect, "%r = iadd i32 %a, %b", "%r = iadd[nsw] i32 %a, %b"),
              Verdict::Refuted);
  }
}

TEST(Validate, FindsUndefinedBehaviourInAnUnusedValue) {
  const std::string rest = "\n%r = ineg i32 %a";
  EXPECT_EQ(verdict_on("llvm", "%0 = iadd i32 %a, %b" + rest, "%0 = udiv i32 %a, %b" + rest),
            Verdict::Refuted);
  EXPECT_EQ(verdict_on("llvm", "%0 = umod i32 %a, %b" + rest, "%0 = udiv i32 %a, %b" + rest),
            Verdict::Proved);
}

TEST(Validate, EffectsMustStay) {
  EXPECT_EQ(verdict_on("core", "%r = load i32 %p", "%r = ineg i32 %a"), Verdict::Refuted);
  EXPECT_EQ(verdict_on("core", "store %p, %a\n%r = load i32 %p", "store %p, %b\n%r = load i32 %p"),
            Verdict::Refuted);
}

}  // namespace
}  // namespace surefold
