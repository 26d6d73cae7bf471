// Input at and past each limit of docs/limits.md, with 2 GB of memory and some seconds of CPU.
#include <fmt/core.h>

#include <cstring>

#include "cli/program.hpp"

namespace surefold {
namespace {

using testing::HasSubstr;

// In `pattern`, {0} counts from 0 and {1} is the next number.
std::string times(int count, std::string_view pattern) {
  std::string text;
  const bool counts = pattern.find("{0}") != std::string_view::npos;
  for (int i = 0; i < count; ++i) {
    text += counts ? fmt::format(fmt::runtime(pattern), i, i + 1) : std::string(pattern);
  }
  return text;
}

std::string copies(int thousands, std::string_view text) {
  return times(thousands, times(1000, text));
}

class Limits : public ProgramTest {
 protected:
  void SetUp() override {
    if (shell("ulimit -v 2000000; \"$surefold\" --version").status != 0)
      GTEST_SKIP() << "a sanitizer cannot start under a memory cap";
    write("right.rules", "rule r: a + 0 => a;\n");
  }

  ProgramRun capped(const std::string& command, int kilobytes = 2'000'000) const {
    return shell(fmt::format("ulimit -v {}; ulimit -t 10; \"$surefold\" {}", kilobytes, command));
  }

  // The command's word that starts with `a.` is the file.
  ProgramRun run_on(const std::string& command, const std::string& text) const {
    const std::size_t start = command.find(" a.") + 1;
    write(command.substr(start, command.find(' ', start) - start), text);
    return capped(command);
  }

  void expect_refused(const std::string& command, const std::string& text, const char* why) const {
    const ProgramRun run = run_on(command, text);
    EXPECT_EQ(run.status, 2) << why;
    EXPECT_THAT(run.err.substr(0, 1000), HasSubstr(why));
  }
  void expect_rules_refused(const std::string& text, const char* why) const {
    expect_refused("check a.rules", text, why);
  }
  void expect_accepted(const std::string& command, const std::string& text) const {
    const ProgramRun run = run_on(command, text);
    EXPECT_EQ(run.status, 0) << text.substr(0, 100) << '\n' << run.err.substr(0, 1000);
  }
};

TEST_F(Limits, FileSize) {
  for (const char* command : {"check a.rules", "opt a.sir", "mine a.ll", "merge a.json"}) {
    const std::string file = std::strchr(command, ' ') + 1;
    write(file, "");
    std::filesystem::resize_file(path(file), (256 << 20) + 1);
    EXPECT_THAT(capped(command).err, HasSubstr("a file has at most 256 MiB"));
  }
  EXPECT_THAT(capped("check /dev/zero").err, HasSubstr("a file has at most 256 MiB"));
  EXPECT_THAT(capped("repl < /dev/zero").err, HasSubstr("at most 65536 characters"));
  expect_rules_refused(copies(4001, ";"), "at most 4000000 tokens");
  expect_rules_refused("rule r: a@" + copies(2, "v4.") + "i8 => a;", "at most 4096 characters");
  expect_refused("check a.opt", copies(1001, "=>\n"), "at most 1000000 lines");
}

TEST_F(Limits, TheLargestFileIsRead) {
  const ProgramRun run = shell(
      "ulimit -v 2000000; (cat right.rules; yes '') | head -c 256M | \"$surefold\" check "
      "/dev/stdin");
  EXPECT_EQ(run.out, "1 rule: 1 proved\n") << run.err;
}

TEST_F(Limits, LackOfMemoryIsAnError) {
  write("a.json", "[" + copies(3900, "{},") + "{}]");
  write("a.rules", copies(1000, "feature a;"));
  for (const char* command : {"merge a.json", "check a.rules"}) {
    const ProgramRun run = capped(command, 300'000);
    EXPECT_EQ(run.status, 2);
    EXPECT_EQ(run.err, "error: out of memory\n");
  }
}

TEST_F(Limits, ThreadsFitTheMemory) {
  expect_accepted("check a.rules -j 1024", times(2000, "rule r{0}: a@i8 + 0 => a;"));
}

TEST_F(Limits, Nesting) {
  const char* why = "nests more than 256 levels";
  expect_rules_refused("rule r: " + copies(100, "("), why);
  expect_rules_refused("rule r: " + copies(100, "~"), why);
  expect_rules_refused("rule r: a" + copies(100, " + a"), why);
  expect_rules_refused("rule r: " + copies(100, "let a = a in "), why);
  expect_rules_refused(copies(100, "phase late {"), why);
  expect_rules_refused("rule r: " + times(100, "(") + "a" + times(100, times(100, "+a") + ")"),
                       why);
  expect_rules_refused("for v0 in [a] {" + times(9, "for v{1} in [" + times(99, "~") + "v{0}] {{") +
                           "rule r: v9 => a;" + times(10, "}"),
                       why);
  expect_accepted("check a.rules", "rule r: " + times(254, "~") + "a => a;");
  EXPECT_THAT(capped("explain -e '" + copies(9, "~") + "a => a'").err, HasSubstr(why));
  EXPECT_THAT(capped("superopt -e '" + copies(9, "~") + "a'").err, HasSubstr(why));
}

TEST_F(Limits, Definitions) {
  const std::string first = "def f0(a: i8): i8 = a;";
  const char* doubling = "def f{1}(a: i8): i8 = f{0}(f{0}(a));";
  expect_rules_refused(first + times(60, doubling), "more than 200000 parts");
  expect_rules_refused(
      first + times(13, doubling) + "rule r: f13(a) + 0 => a;",
      "a.rules:1:431: error: in `f0`: written out, this has more than 10000 parts");
  expect_rules_refused(times(2000, "def f{0}(a: i8): i8 = f{1}(a);"), "more than 1000 levels");
}

TEST_F(Limits, AValueNamedByLetIsNeverWrittenOut) {
  const std::string shared = times(100, "let x{1} = x{0} & x{0} in ") + "x100";
  for (const std::string& rule : {"(" + shared + ") => x0", "~~x0 => " + shared,
                                  "a@i8 & 1 => 0 if let x0 = a == 0 in " + shared}) {
    expect_accepted("explain a.rules r", "rule r: " + rule + ";");
  }
}

TEST_F(Limits, Loops) {
  const char* why = "`for` blocks expand to more than 1000000 parts";
  const std::string rows = " in [" + times(100, "x{0},") + "] {";
  expect_rules_refused(times(20, "for v" + rows) + times(20, "}"), why);
  const std::string loop = "for v" + rows + "for w" + rows;
  expect_rules_refused(loop + "feature " + times(200, "f{0},") + "g; }}", why);
  expect_rules_refused(loop + "rule " + copies(4, "r") + ": a + 0 => a; }}", why);
  expect_accepted("check a.rules --only r.x1.x2", loop + "rule r: a + 0 => a; }}");
}

TEST_F(Limits, RuleSets) {
  expect_rules_refused("rule r: " + times(11, "a{0} == 0 && ") + "true => false;",
                       "more than 1048576 assignments of types");
  expect_rules_refused(times(10'001, "feature f{0};"), "at most 10000 features");
  const std::string names = times(100, "f{0},") + "g";
  expect_rules_refused("feature " + names + " implies " + names + ";", "10000 implications");
  expect_rules_refused(times(1000, "phase p{0} {{}}"), "at most 1000 phases");
  expect_rules_refused("op f(a: i8): i8 = a " + times(32, "flag f{0} ") + ";", "at most 31 flags");
  const std::string errors = run_on("check a.rules", times(10'000, "rule r{0}: no(a) => a;\n")).err;
  EXPECT_THAT(errors, HasSubstr("a.rules:100:"));
  EXPECT_THAT(errors, Not(HasSubstr("a.rules:101:")));
}

TEST_F(Limits, Imports) {
  for (int i = 0; i < 70; ++i)
    write(fmt::format("{}.rules", i), fmt::format("import \"{}\";", i + 1));
  expect_rules_refused("import \"0\";", "imports nest more than 64 deep");
  write("b.rules", "import \"a\"; def same(x: i8): i8 = zero(x) + x;");
  expect_accepted("check a.rules",
                  "import \"b\"; def zero(x: i8): i8 = x & 0; rule r: same(a) => a;");
}

TEST_F(Limits, AFolderIsReadWithoutItsPipes) {
  EXPECT_EQ(shell("mkfifo a.rules; timeout 10 \"$surefold\" check .").status, 0);
}

TEST_F(Limits, Json) {
  for (const char* command : {"check a.json", "merge a.json", "lint --target a.json",
                              "check right.rules --baseline a.json"}) {
    expect_refused(command, copies(1000, "["),
                   "a.json:1:1001: error: JSON has at most 1000 levels");
  }
  expect_refused("merge a.json", "[" + copies(8000, "0,"), "at most 8000000 values");
  expect_refused("merge a.json", "{" + times(10'001, "\"{0}\":0,"), "at most 10000 keys");
}

TEST_F(Limits, Profiles) {
  expect_refused("lint --target a.json", R"({"extends": "a.json", "ops": []})", "extends itself");
  expect_refused("lint --target a.json",
                 R"({"ops": [{"op": [)" + copies(2, R"("iadd",)") + R"("iadd"], "types": [)" +
                     copies(2, R"("int",)") + R"("int"]}]})",
                 "at most 1000000 instructions");
}

TEST_F(Limits, AliveRules) {
  const std::string rule = "%r = add %a, C\n=>\n%r = %a\n";
  expect_refused("check a.opt", times(100, "Pre: C == 0\n") + rule, "at most 100 lines");
  expect_refused("check a.opt", "Pre: " + copies(3, "(") + "\n" + rule, "at most 2000 characters");
  // Each `a < b < c` has `b` twice.
  expect_refused("check a.opt",
                 "Pre: " + times(30, "(C < ") + "C" + times(30, " < C)") + "\n" + rule,
                 "too many parts");
}

TEST_F(Limits, Passes) {
  expect_refused("gen a.rules -o a.hpp", times(40, "phase p{0} {{ rule r{0}: a + 0 => a; }}"),
                 "at most 32 phases");
  expect_refused("gen a.rules -o a.hpp",
                 "op f(" + times(32, "a{0}: i8,") + "b: i8): i8 = b; rule r: f(" + times(32, "a,") +
                     "a) => a;",
                 "at most 32 operands");
  write("grows.rules", "rule grow: a * b => a * (b + 1) - a;");
  expect_refused("opt a.sir --rules grows.rules",
                 "func @f(%a: i8) -> i8 { %r = imul i8 %a, %a\n ret %r }", "loop for ever: `grow`");
}

TEST_F(Limits, DeepControlFlow) {
  const std::string start = "func @f(%c: bool) {\nentry: br %c, b0, b100000\n";
  const std::string end = "b100001: ret\nx100001: ret\n}";
  // A ladder that is entered at both ends, and one whose every rung leads back to the top.
  expect_accepted("opt a.sir", start +
                                   times(100'001, "b{0}: jump x{0}\nx{0}: br %c, b{1}, y{0}\n") +
                                   "y0: ret\n" + times(100'000, "y{1}: jump b{0}\n") + end);
  expect_accepted("opt a.sir",
                  start + times(100'001, "b{0}: br %c, b{1}, x{0}\nx{0}: br %c, x{1}, b0\n") + end);
}

TEST_F(Limits, Interpreter) {
  const auto loop = [](const std::string& body) {
    return "func @f(%p: ptr) {\nentry: jump again\nagain:\n" + body + "\njump again\n}";
  };
  const char* why = "still running after 50000000 steps";
  expect_refused("run a.sir f 0", loop(""), why);
  expect_refused("run a.sir f 0", loop("%x = load v64i128 %p"), why);
  expect_refused("run a.sir f 0", loop("%x = fsqrt v64f64 2.0"), why);
  expect_refused("run a.sir f", "func @f() { call @f()\n ret }", "calls nest over 2000 deep");
  expect_refused(
      "run a.sir f 0",
      "func @f(%0: v64i8) { call @f(%0)\n" + times(5000, "%{1} = inot v64i8 %{0}\n") + "ret }",
      "hold over 16000000 values");
}

TEST_F(Limits, Search) {
  expect_refused("superopt a.sir",
                 "func @f(%0: i8) -> i8 {" + times(1000, "%{1} = inot i8 %{0}\n") + "ret %1000 }",
                 "at most 1000 values");
}

}  // namespace
}  // namespace surefold
