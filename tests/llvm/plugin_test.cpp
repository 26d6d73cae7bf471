#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "cli/program.hpp"

namespace surefold {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Plugin : public ProgramTest {
 protected:
  // In these scripts `$surefold` is the plugin, and LLVM's tools are on the path.
  ProgramRun llvm(const std::string& script) const {
    return shell("PATH='" SUREFOLD_LLVM_TOOLS "':$PATH; " + script);
  }

  std::string optimized(const std::string& module) const {
    write("in.ll", module);
    const ProgramRun run =
        llvm("opt -load-pass-plugin \"$surefold\" -passes=surefold -verify-each -S in.ll");
    EXPECT_EQ(run.status, 0);
    EXPECT_EQ(run.err, "");
    return run.out;
  }
  std::string body(const std::string& code) const {
    return optimized(
        "declare void @keep(i32)\ndefine i32 @f(i32 noundef %a, i32 noundef %b, i32 %u) {\n" +
        code + "\nret i32 %r\n}");
  }
};

TEST_F(Plugin, SetsOnlyTheFlagsThatARuleWrites) {
  EXPECT_THAT(body("%r = mul nsw i32 %a, -2147483648"), HasSubstr("= shl i32 %a, 31"));
  EXPECT_THAT(body("%x = add nsw nuw i32 %a, %b\ncall void @keep(i32 %x)\n%r = add nuw i32 %b, %a"),
              AllOf(HasSubstr("%x = add nuw i32"), HasSubstr("ret i32 %x")));
}

TEST_F(Plugin, DoesNotRepeatAValueThatMayBeUndef) {
  const auto divided = [&](const char* name) {
    return body(fmt::format("%r = sdiv i32 {}, 4", name));
  };
  EXPECT_THAT(divided("%a"), Not(HasSubstr("sdiv")));
  EXPECT_THAT(divided("%u"), HasSubstr("sdiv"));
}

TEST_F(Plugin, APoisonLaneIsNoConstant) {
  const auto product = [&](const char* lane) {
    return optimized(
        fmt::format("define <2 x i8> @f(<2 x i8> %a) {{ %r = mul <2 x i8> %a, <i8 4, i8 {}>\nret "
                    "<2 x i8> %r }}",
                    lane));
  };
  EXPECT_THAT(product("8"), HasSubstr("shl <2 x i8> %a, <i8 2, i8 3>"));
  EXPECT_THAT(product("undef"), HasSubstr("mul"));
  EXPECT_THAT(product("poison"), HasSubstr("mul"));
}

TEST_F(Plugin, SeesUsesInPhisAndUnreachableBlocks) {
  EXPECT_THAT(body("%x = mul i32 %a, 3\nbr label %end\nlost:\n%y = add i32 %y, %x\nbr label "
                   "%end\nend:\n%r = phi i32 [%b, %0], [%y, %lost]"),
              HasSubstr("%x = mul"));
}

TEST_F(Plugin, KeepsDebugLocations) {
  const std::string module = optimized(R"(define i32 @f(i32 %a) !dbg !3 {
      %r = mul i32 %a, 8, !dbg !4
      ret i32 %r
    }
    !llvm.module.flags = !{!0}
    !llvm.dbg.cu = !{!1}
    !0 = !{i32 2, !"Debug Info Version", i32 3}
    !1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
    !2 = !DIFile(filename: "a.c", directory: "/")
    !3 = distinct !DISubprogram(name: "f", type: !5, unit: !1, spFlags: DISPFlagDefinition)
    !4 = !DILocation(line: 7, scope: !3)
    !5 = !DISubroutineType(types: !{}))");
  EXPECT_THAT(module, HasSubstr("shl i32 %a, 3, !dbg"));
}

// Defined on all inputs: counts are in range, and divisors are positive.
std::string random_function(std::mt19937& random, unsigned number) {
  const unsigned width = 8U << random() % 4;
  const std::string type = fmt::format("i{}", width);
  std::string code = "%v0 = add i64 %a, 0\n%v1 = add i64 %b, 0\n";
  if (width < 64)
    code = fmt::format("%v0 = trunc i64 %a to {0}\n%v1 = trunc i64 %b to {0}\n", type);
  unsigned count = 2;
  const auto value = [&] {
    return fmt::format("%v{}", count - 1 - random() % std::min(count, 5U));
  };
  const auto operand = [&] {
    const std::vector<long> constants = {0,  1,   -1,  3,    8,
                                         15, -16, 127, -128, static_cast<long>(random() % 100)};
    return random() % 2 == 0 ? value() : std::to_string(constants[random() % constants.size()]);
  };
  const auto one_of = [&](const std::vector<const char*>& names) {
    return names[random() % names.size()];
  };
  for (; count < 40; ++count) {
    const std::string a = value();
    const std::vector<std::string> choices = {
        fmt::format("%v{} = {} {} {}, {}", count, one_of({"add", "sub", "mul"}), type, operand(),
                    a),
        fmt::format("%v{} = {} {} {}, {}", count, one_of({"and", "or", "xor", "xor", "add"}), type,
                    a, operand()),
        fmt::format("%v{} = {} {} {}, {}", count, one_of({"shl", "lshr", "ashr"}), type, a,
                    random() % width),
        fmt::format("%v{} = {} {} {}, {}", count, one_of({"udiv", "sdiv", "urem", "srem"}), type, a,
                    1 + random() % 8),
        fmt::format("%v{0} = call {1} @llvm.{2}.{1}({1} {3}, {1} {4})", count, type,
                    one_of({"umin", "smax"}), a, operand()),
        fmt::format("%c{0} = icmp {1} {2} {3}, {4}\n%v{0} = select i1 %c{0}, {2} {5}, {2} {6}",
                    count, one_of({"eq", "ne", "ult", "ugt", "sle", "sge"}), type, a, operand(),
                    operand(), value()),
        fmt::format("%n{0} = trunc {1} {2} to i4\n%v{0} = {3} i4 %n{0} to {1}", count, type, a,
                    one_of({"zext", "sext"}))};
    code += choices[random() % 3 == 0 ? random() % 2 : random() % choices.size()] + '\n';
    if (count % 4 == 3) code += fmt::format("call void @show.{0}({0} %v{1})\n", type, count);
  }
  return fmt::format("define void @f{}(i64 noundef %a, i64 noundef %b) {{\n{}ret void\n}}\n",
                     number, code);
}

TEST_F(Plugin, RandomFunctionsGiveTheSameResultsUnderLli) {
  std::mt19937 random(7);
  std::string module =
      "@format = constant [6 x i8] c\"%llx\\0A\\00\"\ndeclare i32 @printf(i8*, ...)\n";
  for (const unsigned width : {8, 16, 32, 64}) {
    module += fmt::format(
        "declare i{0} @llvm.umin.i{0}(i{0}, i{0})\ndeclare i{0} @llvm.smax.i{0}(i{0}, i{0})\n"
        "define void @show.i{0}(i{0} %x) {{ %w = zext i{0} %x to i128\n%y = trunc i128 %w to i64\n"
        "call i32 (i8*, ...) @printf(i8* getelementptr([6 x i8], [6 x i8]* @format, i32 0, i32 0), "
        "i64 %y)\nret void }}\n",
        width);
  }
  std::string calls;
  for (unsigned number = 0; number < 100; ++number) {
    module += random_function(random, number);
    for (int i = 0; i < 6; ++i) {
      const auto argument = [&] { return static_cast<long>(random() * random()) >> (i * 12); };
      calls += fmt::format("call void @f{}(i64 {}, i64 {})\n", number, argument(), -argument());
    }
  }
  write("out.ll", optimized(module + "define i32 @main() {\n" + calls + "ret i32 0 }"));
  const ProgramRun before = llvm("lli -O0 in.ll");
  ASSERT_EQ(std::ranges::count(before.out, '\n'), 6000) << before.err;
  EXPECT_TRUE(llvm("lli -O0 out.ll").out == before.out);
  EXPECT_LT(std::ranges::count(read("out.ll"), '='), std::ranges::count(module, '=') * 3 / 4);
}

// The primitives are all bit tricks, the float ones most of all.
TEST_F(Plugin, RealCodeBuiltWithItComputesTheSame) {
  if (llvm("test -x '" SUREFOLD_LLVM_TOOLS "/clang++'").status != 0)
    GTEST_SKIP() << "needs this LLVM's clang";
  write("main.cpp", R"(#include <cstdio>
    #include "runtime/primitives.hpp"
    int main() {
      std::uint64_t x = 1, sum = 0;
      for (int i = 0; i < 400000; ++i) {
        const unsigned width = 16 << i % 3;
        const auto next = [&] { return (x = x * 6364136223846793005 + 1442695040888963407) >> (64 - width); };
        const auto primitive = static_cast<surefold::Primitive>(i / 3 % (1 + int(surefold::Primitive::FToUInt)));
        const std::uint64_t a = next(), b = next() >> i % 16, c = next();
        sum = sum * 31 + surefold::evaluate(primitive, width, width, a, b, c);
      }
      std::printf("%lx\n", sum);
    })");
  const std::string compile = "clang++ -std=c++17 -I'" SUREFOLD_SOURCE_DIR "/src' main.cpp ";
  const ProgramRun with = llvm(
      compile +
      "-O2 -g -fpass-plugin=\"$surefold\" -Xclang -fdebug-pass-manager -o with 2>log && ./with");
  ASSERT_EQ(with.status, 0) << with.err;
  EXPECT_NE(read("log").find("Running pass: SurefoldPass"), std::string::npos);
  EXPECT_EQ(with.out, llvm(compile + "-o without && ./without").out);
}

}  // namespace
}  // namespace surefold
