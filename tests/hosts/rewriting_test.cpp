#include <gmock/gmock.h>

#include "hosts/pass_fixture.hpp"
#include "import/load.hpp"

namespace surefold {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// A rule set, to apply to the bodies of functions with these parameters.
class Rules {
 public:
  explicit Rules(const std::string& text)
      : rules_(load_rules_from_text(text)), tables_(prove_and_generate(rules_)) {}

  Optimized run(const std::string& body, Checks checks = Checks::InterpretAndValidate) const {
    return optimize(
        "func @f(%a: i32, %b: i32, %c: bool, %p: ptr, %v: v2i32, %n: i7, %x: f32) {\nentry:\n" +
            body + "\nret\n}",
        rules_, tables_.view(), settings, checks);
  }
  // Stores `%r` at the end.
  std::string operator()(const std::string& body) const {
    return run(body + "\nstore %p, %r").text;
  }

  runtime::Settings settings;

 private:
  RuleSet rules_;
  PassTables tables_;
};

TEST(Rewriting, FoldsFromTheDefinitionsAtAnyWidth) {
  const Rules none("op twist(a: i32, b: i32): i32 = bswap(a) - b;");
  EXPECT_THAT(none("%r = twist i32 0x01000000, 2"), HasSubstr("store %p, -1\n"));
  EXPECT_THAT(none("%r = imul i7 100, 3"), HasSubstr("store %p, 44@i7"));
  EXPECT_THAT(none("%r = ishl i128 1, 100"), HasSubstr("0x10000000000000000000000000@i128"));
  EXPECT_THAT(none("%r = iadd v2i32 [1, 2], 10"), HasSubstr("store %p, [11, 12]"));
  EXPECT_THAT(none("%r = extractelement i8 [5, 6, 7], 2"), HasSubstr("store %p, 7@i8"));
  EXPECT_THAT(none("%r = fadd f32 1.5, 0.25"), HasSubstr("store %p, 1.75"));
}

TEST(Rewriting, AValueWhoseBitsAreAllKnownBecomesAConstant) {
  const Rules none("");
  EXPECT_THAT(none("%0 = ishl i32 %a, 4\n%1 = iadd i32 %0, 3\n%r = iand i32 %1, 7"),
              HasSubstr("entry:\n  store %p, 3\n"));
  EXPECT_THAT(none("%0 = ushr v2i32 %v, [30, 30]\n%r = ult v2i1 %0, 4"), HasSubstr("[true, true]"));
  EXPECT_THAT(none("%0 = ushr v2i32 %v, [30, 1]\n%r = ult v2i1 %0, 4"), HasSubstr("ult"));
  // An arbitrary result has no known bits.
  EXPECT_THAT(none("%0 = ishl i32 %a, 4\n%1 = iadd[nsw] i32 %0, %0\n%r = iand i32 %1, 1"),
              HasSubstr("iand"));
  EXPECT_THAT(Rules("dialect spirv;")("%0 = ishl i32 2, %a\n%r = iand i32 %0, 1"),
              HasSubstr("iand"));
  EXPECT_THAT(
      Rules("dialect llvm;")("%0 = ishl i32 2, %a\n%1 = freeze i32 %0\n%r = iand i32 %1, 1"),
      HasSubstr("iand"));
}

TEST(Rewriting, MergesOnlyWithWhatDominates) {
  const std::string text = Rules("")(R"(
    %top = imul i32 %a, %b
    br %c, left, right
  left:
    %again = imul i32 %b, %a
    %l = isub i32 %again, %a
    store %p, %l
    jump end
  right:
    %sibling = isub i32 %top, %a
    store %p, %sibling
    jump end
  end:
    %r = isub i32 %top, %a)");
  EXPECT_THAT(text, AllOf(Not(HasSubstr("%again")), HasSubstr("%l = isub i32 %top"),
                          HasSubstr("%sibling ="), HasSubstr("%r =")));
}

TEST(Rewriting, AMergedInstructionKeepsOnlySharedFlags) {
  EXPECT_THAT(Rules("dialect llvm;")(
                  "%0 = iadd[nsw, nuw] i32 %a, %b\nstore %p, %0\n%r = iadd[nsw] i32 %a, %b"),
              HasSubstr("%0 = iadd[nsw] i32 %a, %b\n  store %p, %0\n  store %p, %0"));
}

TEST(Rewriting, KeepsEffectsAndDropsDeadCycles) {
  const Optimized result = Rules("").run(R"(
    %unused = load i32 %p
    %again = load i32 %p
    %dead = iadd i32 %unused, %again
    jump loop
  loop:
    %i = phi i32 [0, entry], [%next, loop]
    %same = phi i32 [%a, entry], [%same, loop]
    %next = iadd i32 %i, 1
    store %p, %same
    br false, loop, end
  end:)");
  EXPECT_THAT(result.text,
              HasSubstr("%again = load i32 %p\n  jump loop\nloop:\n  store %p, %a\n  br"));
}

TEST(Rewriting, FiresOnlyAtProvedInstances) {
  const Rules rules("rule r: a ^ a => 0;\nrule narrow: (a@i8) - a => 0;");
  EXPECT_THAT(rules("%r = ixor i7 %n, %n"), HasSubstr("ixor"));
  EXPECT_THAT(rules("%r = isub i32 %a, %a"), HasSubstr("isub"));
  EXPECT_THAT(rules("%r = ixor v2i32 %v, %v"), HasSubstr("[0, 0]"));
}

TEST(Rewriting, AConditionMustHoldInEveryLane) {
  const Rules rules(
      "rule r: a * #c => a << ctz(c) if is_pow2(c);\nrule s: (a + #b) + #c => a if b == -c;");
  EXPECT_THAT(rules("%r = imul v2i32 [4, 8], %v"), HasSubstr("ishl v2i32 %v, [2, 3]"));
  EXPECT_THAT(rules("%r = imul v2i32 %v, [4, 7]"), HasSubstr("imul"));
  EXPECT_THAT(rules("%0 = iadd v2i32 %v, [1, 2]\n%r = iadd v2i32 %0, [-1, -2]"),
              HasSubstr("store %p, %v"));
  EXPECT_THAT(rules("%0 = iadd v2i32 %v, [1, 2]\n%r = iadd v2i32 %0, -1"),
              HasSubstr("store %p, %r"));
}

TEST(Rewriting, AScalarConditionOnVectorsIsNotLanewise) {
  const Rules rules("rule r: c ? (a@i32) | 1 : a => a | zext(c);");
  EXPECT_THAT(rules("%0 = ior v2i32 %v, 1\n%r = select v2i32 %c, %0, %v"), HasSubstr("select"));
}

TEST(Rewriting, MatchesEachLaneOfAConstantVector) {
  const Rules rules("rule r: shuffle(v@v2i32, v, [1, 1]) => splat(extractelement(v, 1));");
  EXPECT_THAT(rules("%r = shuffle v2i32 %v, %v, [1, 1]"), HasSubstr("extractelement i32 %v, 1"));
  EXPECT_THAT(rules("%r = shuffle v2i32 %v, %v, [1, 0]"), HasSubstr("shuffle"));
}

TEST(Rewriting, ConditionsOnValuesNeedKnownBits) {
  const Rules rules("rule r: ufind_msb_rev(a) => clz(a) if a != 0;");
  EXPECT_THAT(rules("%0 = ior i32 %a, 1\n%r = ufind_msb_rev i32 %0"), HasSubstr("clz"));
  EXPECT_THAT(rules("%r = ufind_msb_rev i32 %a"), HasSubstr("ufind_msb_rev"));
}

TEST(Rewriting, AReplacementHasOnlyTheFlagsThatItWrites) {
  const Rules rules(R"(dialect llvm;
    rule fresh: a * 2 => a + a;
    rule copied: ((a * 3) as t) | 0 => imul[flags(t)](3, a) ^ 0;
    rule needs: isub[nuw](0, a) => 0;)");
  EXPECT_THAT(rules("%r = imul[nsw] i32 %a, 2"), HasSubstr("iadd i32 %a, %a"));
  EXPECT_THAT(rules("%0 = imul[nuw] i32 %a, 3\n%r = ior i32 %0, 0"),
              HasSubstr("imul[nuw] i32 3, %a"));
  EXPECT_THAT(rules("%r = isub[nsw] i32 0, %a"), HasSubstr("isub"));
  EXPECT_THAT(rules("%r = isub[nsw, nuw] i32 0, %a"), HasSubstr("store %p, 0"));
}

TEST(Rewriting, AReusedInstructionLosesTheFlagsThatTheProofDidNotSee) {
  EXPECT_THAT(Rules("dialect llvm;\nrule r: a == 127 ? -128 : ((a@i8 + 1) as t) => t;")(
                  "%t = trunc i8 %a\n%0 = iadd[nsw] i8 %t, 1\n%1 = ieq bool %t, 127\n%r = select "
                  "i8 %1, -128, %0"),
              HasSubstr("%0 = iadd i8 %t, 1\n  store %p, %0"));
  // With its flag, the sum could be one value for the store and another for the rule.
  EXPECT_THAT(Rules("rule r: (a + b) - b => a;")(
                  "%0 = iadd[nsw] i32 %a, %b\nstore %p, %0\n%r = isub i32 %0, %b"),
              HasSubstr("%0 = iadd i32 %a, %b\n  store %p, %0\n  store %p, %a"));
}

TEST(Rewriting, ARuleFiresOnceItsOperandLosesItsOtherUser) {
  const Rules rules(
      "rule r: ~((a & b) as t) => inand(a, b) if one_use(t);\nrule s: (a - b) + b => a;");
  const std::string start = "%t = iand i32 %a, %b\n%r = inot i32 %t\n";
  EXPECT_THAT(rules(start + "store %p, %t"), Not(HasSubstr("inand")));
  EXPECT_THAT(rules(start + "%0 = isub i32 %a, %t\n%1 = iadd i32 %0, %t\nstore %p, %1"),
              HasSubstr("inand"));
}

TEST(Rewriting, ALaterSweepMergesWithWhatComesAfter) {
  const Rules rules("phase late { rule r: a * 2 => a + a; }");
  EXPECT_THAT(rules("%t = imul i32 %a, 2\nstore %p, %t\n%r = iadd i32 %a, %a"),
              HasSubstr("%0 = iadd i32 %a, %a\n  store %p, %0\n  store %p, %0"));
}

TEST(Rewriting, DemandedBitsGrowWithAValuesUsers) {
  // The first rule asks what is read of %t. The second then gives %t a user that reads more.
  const Rules rules(R"(
    rule ask: a@i32 ^ #c => a if demanded(0);
    phase lower { rule share: a + 0x100 => a ^ 0x100 if a & 0x100 == 0; }
    phase late { rule drop: a@i32 ^ #c => a if demanded(~c); })");
  EXPECT_THAT(
      rules(
          "%0 = iand i32 %a, 0xff\n%t = ixor i32 %0, 0x100\n%1 = ior i32 %t, 1\n%2 = trunc i8 %1\n"
          "store %p, %2\n%3 = iadd i32 %0, 0x100\n%r = imul i32 %3, %b"),
      HasSubstr("ixor"));
}

TEST(Rewriting, AsksWhoUsesAValue) {
  const Rules only("rule r: ((a * 2) as t) => a + a if only_used_by(t, ixor, ior);");
  const Rules some("rule r: ((a * 2) as t) => a + a if used_by(t, ixor) && !is_const(a);");
  const std::string used = "%t = imul i32 %a, 2\n%r = ixor i32 %t, %b\n";
  EXPECT_THAT(only(used), HasSubstr("iadd"));
  EXPECT_THAT(only(used + "store %p, %t"), HasSubstr("imul"));
  EXPECT_THAT(some(used + "store %p, %t"), HasSubstr("iadd"));
  EXPECT_THAT(some("%r = imul i32 %a, 2"), HasSubstr("imul"));
}

TEST(Rewriting, DemandedBitsComeFromEveryUserAndItsEdges) {
  const Rules rules("dialect llvm;\nrule r: a@i32 | #c => a if demanded(~c);");
  const std::string high = "%t = ior i32 %a, 0x100\n";
  EXPECT_THAT(rules(high + "%0 = iadd i32 %t, %b\n%r = trunc i8 %0"), Not(HasSubstr("ior")));
  EXPECT_THAT(rules(high + "%r = ushr i32 %t, 9"), Not(HasSubstr("ior")));
  for (const char* user :
       {"%0 = iadd[nsw] i32 %t, %b\n%r = trunc i8 %0", "%r = ushr i32 %t, 8",
        "%0 = ushr i32 %t, %b\n%r = trunc i8 %0", "%r = trunc i8 %t\nstore %p, %t",
        "%0 = udiv i32 %b, %t\n%r = iand i32 %0, 1"}) {
    EXPECT_THAT(rules(high + user), HasSubstr("ior")) << user;
  }
}

TEST(Rewriting, PhasesRunInOrderAndTheEarliestRuleWins) {
  const Rules rules(R"(
    phase late { rule back: a + a => a * 2; }
    rule first: a * 2 => a << 1;
    rule second: a * 2 => a - -a;
    phase lower { rule add: a << 1 => a + a; })");
  EXPECT_THAT(rules.run("%0 = imul i32 %a, 2\nstore %p, %0").fired,
              ElementsAre(testing::Key("add"), testing::Key("back"), testing::Key("first")));
}

TEST(Rewriting, FeaturesImplyOneAnotherAndLateRulesStayLegal) {
  Rules rules(
      "feature old; feature new implies old;\nphase late { rule r: ~(a & b) => inand(a, b) when "
      "old; }");
  const std::string nand = "%0 = iand i32 %a, %b\n%r = inot i32 %0";
  EXPECT_THAT(rules(nand), Not(HasSubstr("inand")));
  rules.settings.features = {"new"};
  EXPECT_THAT(rules(nand), HasSubstr("inand"));
  rules.settings.is_legal = [](const runtime::Form&) { return false; };
  EXPECT_THAT(rules(nand), Not(HasSubstr("inand")));
}

TEST(Rewriting, AnApproximateRuleNeedsTheFlagOnEveryFloatInstruction) {
  const Rules rules("approx rule r: fadd(fadd(a, b), fneg(b)) => a;");
  const auto run = [&](const std::string& inner) {
    return rules
        .run(
            "%0 = " + inner +
                " f32 %x, %x\n%1 = fneg[approx] f32 %x\n%2 = fadd[approx] f32 %0, %1\nstore %p, %2",
            Checks::None)
        .fired;
  };
  EXPECT_THAT(run("fadd"), IsEmpty());
  EXPECT_THAT(run("fadd[approx]"), Not(IsEmpty()));
}

TEST(Rewriting, ALoopNamesItsRulesAndNoOthers) {
  const Rules rules(R"(
    rule innocent: a * 3 - a => a * 2;
    rule three_mul: a * 2 => a << 1;
    rule three_shift: a << 1 => a + a;
    rule three_add: a + a => a * 2;
    rule grow: umin(a, b) => umin(umin(a, b), b);)");
  const Optimized result = rules.run("%0 = imul i32 %a, 3\n%1 = isub i32 %0, %a\nstore %p, %1");
  EXPECT_THAT(result.looping, ElementsAre("three_mul", "three_shift", "three_add"));
  EXPECT_THAT(result.text, HasSubstr("isub"));
  EXPECT_THAT(rules.run("%0 = umin i32 %a, %b\nstore %p, %0").looping, ElementsAre("grow"));
}

TEST(Rewriting, ALongChainOfRewritesIsNoLoop) {
  std::string body = "%0 = inot i32 %b\n";
  for (int i = 1; i <= 10'000; ++i) {
    body += "%" + std::to_string(i) + " = iadd i32 %" + std::to_string(i - 1) + ", %a\n";
  }
  const Optimized result = Rules("rule push: ~(a + b) => ~a - b;\nrule drop: ~~a => a;")
                               .run(body + "%r = inot i32 %10000\nstore %p, %r", Checks::Interpret);
  EXPECT_THAT(result.looping, IsEmpty());
  EXPECT_EQ(result.fired.at("push"), 10'000U);
}

}  // namespace
}  // namespace surefold
