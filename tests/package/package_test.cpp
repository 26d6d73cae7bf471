// What another compiler's build sees: the installed package, and generated code.
#include "cli/program.hpp"

namespace surefold {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

using Package = ProgramTest;

const std::string kInclude = " -I'" SUREFOLD_SOURCE_DIR "/src' ";

TEST_F(Package, TheExampleBuildsAgainstItAndFollowsItsRules) {
  const std::string build = "'" SUREFOLD_CMAKE "' --build build";
  const ProgramRun first = shell("'" SUREFOLD_CMAKE "' --install '" SUREFOLD_BUILD_DIR
                                 "' --prefix \"$PWD/prefix\" && cp -r '" SUREFOLD_SOURCE_DIR
                                 "/examples/toy' . && '" SUREFOLD_CMAKE
                                 "' -S toy -B build -DCMAKE_PREFIX_PATH=\"$PWD/prefix\" && " +
                                 build);
  ASSERT_EQ(first.status, 0) << first.out << first.err;
  EXPECT_THAT(shell("build/toy").out,
              HasSubstr("after: output(inot(iand(ishl(input, 3), input)))"));
  EXPECT_THAT(shell("build/toy has_nand").out,
              HasSubstr("after: output(inand(ishl(input, 3), input))"));

  EXPECT_EQ(shell("prefix/bin/surefold check --only 'add*'").status, 0);

  const ProgramRun wrong =
      shell("echo 'rule wrong: a + 1 => a;' >> toy/toy.rules && " + build + " 2>&1");
  EXPECT_NE(wrong.status, 0);
  EXPECT_THAT(wrong.out, HasSubstr("refuted"));
}

// Building the generator again takes minutes, so this only asks what the build would do.
TEST_F(Package, FetchContentAddsOnlyTheGeneratorAndLeavesTheParentAlone) {
  write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
    project(parent LANGUAGES CXX)
    include(FetchContent)
    FetchContent_Declare(surefold SOURCE_DIR ")" SUREFOLD_SOURCE_DIR R"(")
    FetchContent_MakeAvailable(surefold)
    add_executable(toy toy/main.cpp)
    surefold_add_pass(toy NAME toy_pass RULES toy/toy.rules))");
  const ProgramRun run = shell("cp -r '" SUREFOLD_SOURCE_DIR "/examples/toy' . && '" SUREFOLD_CMAKE
                               "' -B build -G Ninja >&2 && ninja -C build -t commands all");
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, HasSubstr("surefold-gen gen toy/toy.rules"));
  EXPECT_THAT(run.out, Not(ContainsRegex("src/cli|src/hosts|_test")));
  EXPECT_THAT(shell("ninja -C build -t commands toy | grep -e '-c .*toy/main.cpp'").out,
              AllOf(HasSubstr("surefold-build/include"), Not(ContainsRegex(" -[OWwf]|/src"))));
  EXPECT_THAT(read("build/CMakeCache.txt"),
              AllOf(HasSubstr("CMAKE_BUILD_TYPE:STRING=\n"),
                    Not(ContainsRegex("GTest|EDIT_LIB|CPACK_SOURCE"))));
  EXPECT_EQ(
      shell("'" SUREFOLD_CMAKE "' --install build --prefix prefix && ! test -e prefix").status, 0);
}

class Compiler : public ProgramTest, public testing::WithParamInterface<const char*> {
 protected:
  void SetUp() override {
    if (shell(std::string("command -v ") + GetParam()).status != 0) GTEST_SKIP() << "not installed";
  }
  ProgramRun compile(const std::string& arguments) const {
    return shell(GetParam() + kInclude +
                 "-std=c++17 -fno-exceptions -fno-rtti -Wall -Wextra -Wpedantic -Wshadow -Werror " +
                 arguments);
  }
};

TEST_P(Compiler, AFixedTargetsPassRunsWithoutWarningsAndSeesThroughSwizzles) {
  write("r.rules",
        "rule same: a - a => 0;\nrule neg: 0 - a => -a;\nrule nand: ~(a & b) => inand(a, b) when "
        "legal(inand@a);");
  write(
      "t.json",
      R"({"ops": [{"op": ["isub", "ineg", "inot", "iand"]}, {"op": "inand", "types": ["v2i32"]}]})");
  ASSERT_EQ(
      surefold("gen r.rules --target t.json -o pass.hpp --ops isub,ineg,inot,iand,inand").status,
      0);
  const ProgramRun built =
      compile("-I. '" SUREFOLD_SOURCE_DIR "/tests/package/swizzle_host.cpp' -o host");
  ASSERT_EQ(built.status, 0) << built.err;
  EXPECT_EQ(shell("./host").out,
            "0\nisub(v.10, v.01)\nineg(v.23)\ninand(v.01, v.23)\ninot(iand(v.0, v.1))\n");
}

TEST_P(Compiler, AnIncompleteAdapterIsToldWhatItLacks) {
  write("host.cpp", R"(#include "runtime/pass.hpp"
    struct Adapter { using Value = int; void erase(int) {} };
    void run(surefold::runtime::Pass& pass, Adapter& adapter) { pass.run(adapter); })");
  const ProgramRun run = compile("-fsyntax-only host.cpp");
  EXPECT_THAT(run.err, HasSubstr("the adapter needs: void replace(Value, Value)"));
  EXPECT_THAT(run.err, Not(HasSubstr("the adapter needs: void erase")));
}

INSTANTIATE_TEST_SUITE_P(, Compiler, testing::Values("g++", "clang++-14", "clang++-22"));

}  // namespace
}  // namespace surefold
