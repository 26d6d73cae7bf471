#include <gmock/gmock.h>

#include "import/load.hpp"

namespace surefold {
namespace {

using testing::HasSubstr;

std::string errors_in(const std::string& text) {
  try {
    load_rules_from_text(text);
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

std::string repeated(const std::string& text, unsigned times) {
  std::string all;
  for (unsigned i = 0; i < times; ++i) all += text;
  return all;
}

TEST(Errors, ShowThePlaceTheLineAndTheMend) {
  EXPECT_EQ(errors_in("\nrule r: usrh(a, 0) => a;"),
            "<text>:2:9: error: unknown operation `usrh`\n"
            "  rule r: usrh(a, 0) => a;\n"
            "          ^~~~\n"
            "  did you mean `ushr`?\n");
}

TEST(Errors, ComeSeveralInOneRunAndEachOnce) {
  const std::string all = errors_in(
      "op broken(a: i32): i32 = a +;\n"
      "rule uses: broken(a) => a;\n"
      "rule unended: a + 0 => a\n"
      "for op in [iadd, isub] { rule r: op(a, 0) => b; }\n");
  EXPECT_THAT(all, testing::MatchesRegex("<text>:1:29: [^<]*<text>:3:25: [^<]*<text>:4:46: [^<]*"));
}

TEST(Errors, NameTheFault) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"rule r: a >> 1 => a;", "`ushr` (unsigned) or `ishr` (signed)"},
           {"rule r: a < b => true;", "`ult` (unsigned) or `ilt` (signed)"},
           {"rule r: a + 0 -> a;", "did you mean `=>`?"},
           {"rule r: clz(a, b) => a;", "`clz` takes 1 operand, not 2"},
           {"rule r: a@i32 + b@i8 => a;", "expected `i32`, found `i8`"},
           {"rule r: fadd(a, 0) => a;", "a float literal has a point"},
           {"rule r: a@i32 && b => a;", "expected `bool`, found `i32`"},
           {"rule r: a@i33x => a;", "unknown type `i33x`"},
           {"rule r: a@i8 + 256 => a;", "has no instance"},
           {"rule r: zext@i8(a@i16) => 0;", "has no instance"},
           {"rule r: a == 0 => zext(a) == 0;", "give it with `@type`"},
           {"rule r: a + 0 => #a;", "`a` is not a constant"},
           {"rule r: a + 0 => a if one_use(a * 2);", "a part of the pattern"},
           {"rule r: a + 0 => one_use(a) ? a : a;", "only for conditions"},
           {"rule r: a + 0 => prim.not(a);", "only for the definitions"},
           {"rule r: iand[nsw](a, a) => a;", "`iand` has no flag `nsw`"},
           {"rule r: a + 0 => a when fast;", "declare it with `feature fast;`"},
           {"rule r: a + 0 => a when legal(zext@i32);", "needs the operand types"},
           {"rule r: a + 0 => a; rule r: a * 1 => a;", "already a rule `r`"},
           {"rule r: a + 0x => a;", "`0x` is not a number"},
           {"rule r: a + 0x1" + repeated("0", 32) + " => a;", "does not fit in 128 bits"},
           {"op f(a: i32, #k: i32): i32 = a; rule r: f(a, b) => a;", "is an immediate"},
           {"op clz(a: i32): i32 = a;", "`clz` is already defined"},
           {"op f(a: i32): i32 = g(a); op g(a: i32): i32 = f(a);", "in terms of itself"},
           {"op f(a: i32, b: i8): i32 commutative = a;", "two operands of one type"},
           {"op f(a: i8): i8 = trunc(zext(a));", "nothing settles the type"},
           {"def first(a: i32, b: i32): i32 = a; rule r: -first(a, b) => b;", "`b` is no operand"},
           {"for a, b in [(1, 2, 3)] {}", "3 values for 2 names"},
           {"dialect core; dialect llvm;", "one `dialect` line"},
           {"phase late { import \"x86\"; }", "not for a block"},
           {"dialect lvm;", "unknown dialect `lvm`"},
           {"import \"nowhere\";", "cannot find `nowhere`"},
           {"rul r: a => a;", "did you mean `rule`?"},
           {"phase late { rule r: a + 0 => a;", "expected `}`"}}) {
    EXPECT_THAT(errors_in(text), HasSubstr(message)) << text;
  }
}

TEST(Errors, RefuseWhatIsPastALimit) {
  EXPECT_THAT(errors_in("rule r: " + repeated("(", 100'000) + "a;"), HasSubstr("levels deep"));
  EXPECT_THAT(errors_in("rule r: a" + repeated(" + a", 100'000) + " => a;"),
              HasSubstr("levels deep"));
  EXPECT_THAT(
      errors_in(repeated("for x in [1, 2, 3, 4] {", 20) + "rule r: a => a;" + repeated("}", 20)),
      HasSubstr("expand to more than"));
  std::string doubling = "def f0(a: i8): i8 = a + a;";
  std::string chain = "def g0(a: i8): i8 = a;";
  for (unsigned i = 1; i < 5000; ++i) {
    const std::string name = std::to_string(i);
    const std::string below = std::to_string(i - 1);
    if (i < 40)
      doubling.append("def f")
          .append(name)
          .append("(a: i8): i8 = f")
          .append(below)
          .append("(f")
          .append(below)
          .append("(a));");
    chain.insert(
        0,
        std::string("def g").append(name).append("(a: i8): i8 = g").append(below).append("(a);"));
  }
  EXPECT_THAT(errors_in(doubling), HasSubstr("written out, this has more than"));
  EXPECT_THAT(errors_in(chain), HasSubstr("written out, this has more than"));
}

}  // namespace
}  // namespace surefold
