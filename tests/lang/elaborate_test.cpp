#include <gmock/gmock.h>

#include "import/load.hpp"
#include "ruleset/instances.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

using testing::ElementsAre;

// The type of the first input at each instance of the first rule.
std::vector<std::string> instances(const std::string& text, const LoadOptions& options = {}) {
  const RuleSet rules = load_rules_from_text(text, options);
  const Body& body = rules.rules.at(0).body;
  std::vector<std::string> names;
  for_each_instance(rules, body, [&](const Instance& instance) {
    names.push_back(type_name(instance[body.inputs[0].type]));
    return true;
  });
  return names;
}

// The operations that the replacement of the first rule calls, outermost first along operand
// `side`.
std::vector<std::string> calls(const RuleSet& rules, std::size_t side) {
  const Rule& rule = rules.rules.at(0);
  std::vector<std::string> names;
  for (const Expr* expr = &rule.body.exprs[rule.replacement]; expr->kind == ExprKind::Call;
       expr = &rule.body.exprs[expr->operands[std::min(side, expr->operands.size() - 1)]]) {
    names.push_back(rules.operations[expr->index].name);
  }
  return names;
}

TEST(Instances, AreThoseThatOperationsAndLiteralsAllow) {
  EXPECT_THAT(instances("rule r: a & a => a;"), ElementsAre("bool", "i8", "i16", "i32", "i64"));
  EXPECT_THAT(instances("rule r: a + 0x10000 => a;"), ElementsAre("i32", "i64"));
  EXPECT_THAT(instances("rule r: a + -129 => a;"), ElementsAre("i16", "i32", "i64"));
  EXPECT_THAT(instances("rule r: fadd(a, 1e10) => a;"), ElementsAre("f32", "f64"));
  EXPECT_THAT(instances("rule r: a@i7 + 0 => a;"), ElementsAre("i7"));
  EXPECT_THAT(instances("rule r: a + 0 => a;", {.widths = {1, 128}}), ElementsAre("bool", "i128"));
  EXPECT_THAT(instances("rule r: bswap(a) => a;", {.widths = {7, 8, 24}}),
              ElementsAre("i8", "i24"));
  EXPECT_THAT(instances("rule r: zext@i16(a) => 0 if width(a) == 8;"), ElementsAre("bool", "i8"));
  EXPECT_THAT(instances("rule r<V: v4i32 | v8i16>: a@V + 0 => a;"), ElementsAre("v8i16", "v4i32"));
  EXPECT_THAT(instances("rule r: fneg(a) => bitcast(bitcast(a) ^ (1 << (width(a) - 1)));"),
              ElementsAre("f16", "f32", "f64"));
  EXPECT_THAT(instances("dialect nir; rule r: fadd(a@f32, 1.0) => a;"), ElementsAre("i32"));
}

TEST(Instances, OfCoreOperationsExistAtEveryWidth) {
  for (const unsigned width : {1, 2, 7, 128}) {
    const RuleSet core = load_dialect({.widths = {width}});
    for (const char* name :
         {"isign", "imod", "ifind_msb_rev", "ibfe", "bitfield_insert", "urol", "isub_sat", "bfm"}) {
      const OpId id = core.operation_ids.at(name);
      const std::vector<Type> operands(core.operations[id].body.inputs.size(),
                                       Type::integer(width));
      EXPECT_TRUE(admits(core, id, operands, Type::integer(width))) << name << " at " << width;
    }
  }
}

TEST(Rules, AreLanewiseUnlessTheySpeakOfVectors) {
  const RuleSet rules = load_rules_from_text(
      "rule a: c ? x@i32 : x => x; rule b: x@v4i32 + 0 => x; rule c: bitcast@f32(x@i32) => 0.0;");
  EXPECT_TRUE(rules.rules[0].is_lanewise);
  EXPECT_FALSE(rules.rules[1].is_lanewise);
  EXPECT_FALSE(rules.rules[2].is_lanewise);
}

TEST(Rules, FoldConstantsWithCoresOperations) {
  const RuleSet rules = load_rules_from_text("dialect llvm; rule r: a * #c => a << (c << 1);");
  EXPECT_THAT(calls(rules, 1), ElementsAre("ishl", "core.ishl"));
}

TEST(Rules, WriteOutDefsInTheirOwnDialect) {
  const RuleSet rules =
      load_rules_from_text("dialect nir; rule r: imin(a, b) => igt(a, b) ? b : a;");
  EXPECT_THAT(calls(rules, 0), ElementsAre("bcsel", "ilt"));
}

TEST(Rules, ReuseWhatIsWrittenAsInThePattern) {
  const RuleSet rules = load_rules_from_text(
      "rule same: trunc@i8(zext(a@i8) + 0) => trunc(zext(a));"
      "rule other_flags: -iadd[nsw](a, b) => -(a + b);");
  const auto operand_of = [](const Rule& rule, ExprId id) {
    return rule.body.exprs[id].operands[0];
  };
  const Rule& same = rules.rules[0];
  EXPECT_EQ(operand_of(same, same.replacement), operand_of(same, operand_of(same, same.pattern)));
  const Rule& other = rules.rules[1];
  EXPECT_NE(operand_of(other, other.replacement), operand_of(other, other.pattern));
}

TEST(Blocks, GiveNamesPhasesAndGuards) {
  const RuleSet rules = load_rules_from_text(R"(
      feature fast implies base; feature base;
      phase last, main { when fast && !llvm { for op, unit in [(iadd, 0), (imul, 1)] {
        for T in [i8] { rule unit: op(a@T, unit) => a; }
      } } }
      rule gone: a + 0 => a when llvm;)");
  ASSERT_EQ(rules.rules.size(), 2);
  EXPECT_EQ(rules.rules[1].name, "unit.imul.i8");
  EXPECT_THAT(rules.phases, ElementsAre("early", "main", "lower", "late", "last"));
  EXPECT_THAT(rules.rules[1].phases, ElementsAre(1, 4));
  EXPECT_EQ(rules.rules[1].guard.kind, Guard::Kind::Feature);
  EXPECT_THAT(rules.features[0].implies, ElementsAre(1));
}

TEST(Dialects, HavePoisonOnlyIfSomethingMakesIt) {
  EXPECT_FALSE(load_dialect({}).has_poison);
  EXPECT_FALSE(load_dialect({.dialect = "spirv"}).has_poison);
  EXPECT_TRUE(load_dialect({.dialect = "llvm"}).has_poison);
  EXPECT_TRUE(load_rules_from_text("op f(a: i8): i8 = a poison if a == 0;").has_poison);
}

TEST(Text, MayBeSavedAnyWay) {
  EXPECT_THAT(instances("\xef\xbb\xbf// note\r\nrule\tr: a + 0XFFFF_FFFF => a; // end"),
              ElementsAre("i32", "i64"));
}

}  // namespace
}  // namespace surefold
