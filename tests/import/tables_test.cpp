// Mesa's and Alive's formats, on small tables and on their real ones.
#include <gmock/gmock.h>
#include <unistd.h>

#include <cstdio>
#include <map>
#include <set>

#include "import/convert.hpp"
#include "import/corpus.hpp"
#include "import/load.hpp"
#include "prove/check.hpp"
#include "report/summary.hpp"
#include "support/files.hpp"

namespace surefold {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Tables : public testing::Test {
 protected:
  ~Tables() override { std::remove(path_.c_str()); }

  const std::string& saved(const std::string& extension, const std::string& text) {
    path_ = testing::TempDir() + "surefold-" + std::to_string(getpid()) + extension;
    write_file(path_, text);
    return path_;
  }

  // Each rule is its search, replacement and condition in JSON.
  const std::string& mesa_table(const std::vector<std::string>& rules) {
    std::string text = R"({"passes": [{"name": "nir_opt_algebraic", "rules": [)";
    for (const std::string& rule : rules)
      text.append(&rule == rules.data() ? "\n" : ",\n")
          .append(R"({"id": "r", )")
          .append(rule)
          .append("}");
    return saved(".json", text + "]}]}");
  }

 private:
  std::string path_;
};

std::vector<std::string> verdicts(const RuleSet& rules, double timeout = 60) {
  const CheckedRules checked(rules, {.solver = {.timeout_seconds = timeout}});
  std::vector<std::string> names;
  for (const RuleResult& result : checked.results())
    names.emplace_back(verdict_name(result.verdict));
  return names;
}

std::vector<std::string> verdicts(const std::string& path) {
  return verdicts(load_rules({path}, {}).at(0));
}

TEST_F(Tables, MesasConventionsHold) {
  EXPECT_THAT(
      verdicts(mesa_table({
          R"j("search": ["iand", "a@8", 511], "replace": "a")j",
          R"j("search": ["ior", ["iand", "a@32", "b"], "b(is_odd)"], "replace": ["ior", "b", 1])j",
          R"j("search": ["fmax", "a(is_a_number_lt_zero)", 0.0], "replace": 0.0)j",
          R"j("search": ["iand(only_lower_8_bits_used)", "a@32", 255], "replace": "a")j",
          R"j("search": ["unpack_64_2x32_split_y", ["pack_64_2x32", "a"]], "replace": "a.y")j",
          R"j("search": ["~fadd", ["fneg", "a"], "a"], "replace": 0.0)j",
          R"j("search": ["ineg", ["b2i64", "a@64"]], "replace": "a")j",
          R"j("search": ["iabs", "a(is_unheard_of)"], "replace": "a")j",
          R"j("search": ["iabs", null], "replace": "a")j",
      })),
      ElementsAre("proved", "refuted", "refuted", "proved", "proved", "approximate", "vacuous",
                  "unsupported", "unsupported"));
}

TEST_F(Tables, AHelperOfMesasMustBeAName) {
  const std::string& path =
      mesa_table({R"j("search": ["iadd(1x)", "a", 0], "replace": "a", "condition": "true")j"});
  EXPECT_THAT(load_rules({path}, {}).at(0).rules.at(0).unsupported,
              HasSubstr("cannot read `iadd(1x)`"));
}

TEST_F(Tables, MesasConditionsBecomeFeatures) {
  for (const auto& [condition, guard] : std::vector<std::pair<std::string, std::string>>{
           {"(options->x & bit) != 0 || !options->y", "when x.bit || !y;"},
           {"(options->x & (p | q)) == p", "when x.p && !x.q;"},
           {"info->stage != VERTEX && keeps(info->mode, 16)", "when !stage.VERTEX && keeps.16;"},
           {"options->x >= 3", "when condition.x"}}) {
    EXPECT_THAT(
        as_rule_text(mesa_table({R"("search": ["inot", "a"], "replace": "a", "condition": ")" +
                                 condition + '"'}),
                     {}),
        HasSubstr(guard));
  }
}

TEST_F(Tables, AlivesConventionsHold) {
  const std::string& path = saved(".opt", R"(Name: constants and chained comparisons
Pre: 0 u< C1 u< width(%x) && C3 == C2 u>> C1 ; a comment
%s = lshr i8 %x, C1
%m = and %s, C3
%r = xor %m, C2
  =>
%t = and %x, C2
%u = lshr %t, C1
%r = xor C2, %u

Name: a negated analysis says nothing
Pre: !MaskedValueIsZero(%x, 1)
%r = or i8 %x, 1
=>
%r = %x

Pre: computeKnownOneBits(%x) & 1 == 1
%r = or i8 %x, 1
=>
%r = %x

%r = add nsw %x, %x
=>
%r = shl nsw %x, 1

Name: memory
%r = load i8* %p
=>
%r = 0
Name: undef
%r = xor %x, undef
=>
%r = undef
)");
  EXPECT_THAT(verdicts(path),
              ElementsAre("proved", "refuted", "proved", "refuted", "unsupported", "unsupported"));
}

TEST_F(Tables, AFaultInAliveTextHasItsPlace) {
  const std::string& path = saved(
      ".opt",
      "Name: a\r\n%r = add %x,\r\n=>\r\n%r = %x\r\nName: b\r\n%r = add %x, 0\r\n=>\r\n%r = %y\r\n");
  EXPECT_THAT([&] { load_rules({path}, {}); },
              testing::ThrowsMessage<InputError>(
                  testing::AllOf(HasSubstr(":2:13: error: expected a value"),
                                 HasSubstr(":8:6: error: `%y` is not in the source"))));
}

// The rules that expected.tsv decides, each with its verdict there.
void expect_verdicts(RuleSet rules, const std::vector<std::string>& expected) {
  ASSERT_EQ(rules.rules.size(), expected.size());
  std::vector<Rule> decided;
  std::vector<std::string> wanted;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    EXPECT_EQ(rules.rules[i].unsupported, "") << rules.rules[i].name;
    if (expected[i] == "open") continue;
    decided.push_back(rules.rules[i]);
    wanted.push_back(expected[i]);
  }
  rules.rules = decided;
  const std::vector<std::string> given = verdicts(rules);
  for (std::size_t i = 0; i < wanted.size(); ++i) EXPECT_EQ(given[i], wanted[i]) << decided[i].name;
}

TEST(Corpus, MesasRulesGetTheExpectedVerdicts) {
  if (!has_corpus()) GTEST_SKIP();
  // i2i32(f2imp(a)) => f2i32(a) and its unsigned twin: at a = 2^33 the pattern is some 16-bit
  // value, and the replacement any of 32 bits.
  const std::set<std::string> disputed = {"nir_opt_algebraic.1385", "nir_opt_algebraic.1386"};
  std::vector<std::string> expected;
  for (const auto& row : read_tab_separated(corpus_path("mesa/expected.tsv"))) {
    expected.push_back(disputed.contains(row[0]) ? "refuted" : row[2]);
  }
  expect_verdicts(load_rules({corpus_path("mesa/nir_rules.json")}, {}).at(0), expected);
}

TEST(Corpus, AlivesRulesGetTheExpectedVerdicts) {
  if (!has_corpus()) GTEST_SKIP();
  std::map<std::string, std::vector<std::string>> expected;
  for (const auto& row : read_tab_separated(corpus_path("alive/expected.tsv")))
    expected[row[0]].push_back(row[3]);
  for (const auto& [file, wanted] : expected)
    expect_verdicts(load_rules({corpus_path("alive/" + file)}, {}).at(0), wanted);
}

bool is_same_body(const Body& a, const Body& b) {
  return std::ranges::equal(a.element_slots, b.element_slots, {}, &ElementSlot::listed,
                            &ElementSlot::listed) &&
         std::ranges::equal(a.lane_slots, b.lane_slots, {}, &LaneSlot::listed, &LaneSlot::listed) &&
         std::ranges::equal(a.exprs, b.exprs, [](const Expr& x, const Expr& y) {
           const auto parts = [](const Expr& expr) {
             return std::tie(expr.kind, expr.type, expr.index, expr.operands, expr.flags,
                             expr.is_constant, expr.literal);
           };
           return parts(x) == parts(y);
         });
}

TEST(Corpus, ImportedTextReadsBackAsTheSameRules) {
  if (!has_corpus()) GTEST_SKIP();
  for (const char* file : {"mesa/nir_rules.json", "alive/addsub.opt", "alive/andorxor.opt",
                           "alive/muldivrem.opt", "alive/select.opt"}) {
    const RuleSet direct = load_rules({corpus_path(file)}, {}).at(0);
    const RuleSet again = load_rules_from_text(as_rule_text(corpus_path(file), {}));
    ASSERT_EQ(direct.rules.size(), again.rules.size());
    for (std::size_t i = 0; i < direct.rules.size(); ++i) {
      const Rule& a = direct.rules[i];
      const Rule& b = again.rules[i];
      EXPECT_TRUE(a.name == b.name && a.is_approximate == b.is_approximate &&
                  is_same_body(a.body, b.body))
          << a.name;
    }
  }
}

}  // namespace
}  // namespace surefold
