#include <poll.h>
#include <pty.h>
#include <unistd.h>

#include <csignal>

#include "cli/program.hpp"
#include "support/clock.hpp"

namespace surefold {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// The REPL at the other end of a pseudo-terminal.
class Terminal {
 public:
  explicit Terminal(const std::string& state_folder) {
    const winsize size = {.ws_row = 50, .ws_col = 200};
    child_ = forkpty(&descriptor_, nullptr, nullptr, &size);
    if (child_ != 0) return;
    setenv("XDG_STATE_HOME", state_folder.c_str(), 1);
    setenv("TERM", "xterm", 1);
    setenv("NO_COLOR", "1", 1);
    execl(SUREFOLD_PROGRAM, "surefold", "repl", "--timeout", "1000", nullptr);
    _exit(1);
  }

  ~Terminal() {
    kill(child_, SIGKILL);
    waitpid(child_, nullptr, 0);
    close(descriptor_);
  }

  // Types the keys, and waits for the text and then for what follows it.
  testing::AssertionResult answers(const std::string& keys, const std::string& text,
                                   const std::string& then = "\n> ") {
    if (write(descriptor_, keys.data(), keys.size()) != std::ssize(keys))
      return testing::AssertionFailure();
    std::string seen;
    for (const Deadline deadline(60); !deadline.passed();) {
      const std::size_t place = seen.find(text);
      if (place != std::string::npos && seen.find(then, place) != std::string::npos)
        return testing::AssertionSuccess();
      pollfd waiting = {descriptor_, POLLIN, 0};
      std::array<char, 4096> block;
      const ssize_t size =
          poll(&waiting, 1, 100) > 0 ? read(descriptor_, block.data(), block.size()) : 0;
      if (size < 0) break;
      seen.append(block.data(), size);
    }
    return testing::AssertionFailure() << "saw: " << seen;
  }

 private:
  int descriptor_ = -1;
  pid_t child_;
};

class Repl : public ProgramTest {
 protected:
  ProgramRun script(const std::string& text, const std::string& arguments = "") const {
    write("script", text);
    return surefold("repl " + arguments + " < script");
  }
};

TEST_F(Repl, CompletesRecallsAndSurvivesCtrlC) {
  {
    Terminal terminal(path(""));
    ASSERT_TRUE(terminal.answers("", ":help"));
    EXPECT_TRUE(terminal.answers("op twice(a: i32): i32 = a + a\n", "defined twice"));
    EXPECT_TRUE(terminal.answers("bitrev\t(1@i8)\n", "0x80 (-128) : i8"));
    EXPECT_TRUE(terminal.answers("\x1b[A\n", "0x80 (-128) : i8"));
    EXPECT_TRUE(terminal.answers("udiv(udiv(a@i64, b), c) => udiv(udiv(a, c), b)\n", "b)", "\n"));
    usleep(300'000);
    EXPECT_TRUE(terminal.answers("\x03", "interrupted"));
    EXPECT_TRUE(terminal.answers("half a li", "half a li", ""));
    usleep(100'000);
    EXPECT_TRUE(terminal.answers("\x03", ""));
    EXPECT_TRUE(terminal.answers("twice(\n", "\n. ", ""));
    EXPECT_TRUE(terminal.answers("21)\n", "0x2a"));
    EXPECT_TRUE(terminal.answers("40@i8 + 4\n", "0x2c"));
  }
  Terminal later(path(""));
  ASSERT_TRUE(later.answers("", ":help"));
  EXPECT_TRUE(later.answers("\x1b[A\n", "0x2c"));
}

TEST_F(Repl, StudiesARuleUntilItIsRight) {
  const ProgramRun run = script(
      "rule half: udiv(a, 2) => ishr(a, 1)\n:next\n:set a = 6\na + 1\n:width 4\n:assume ige(a, "
      "0)\n:save out.rules\n");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, AllOf(HasSubstr("refuted: half\n  a: i8 = 0x80"), HasSubstr("a: i8 = 0x81"),
                             HasSubstr("The rule is right here.\n0x7 (7) : i8"),
                             HasSubstr("a: i4 = 0x8"), HasSubstr("proved: half")));
  EXPECT_EQ(read("out.rules"), "rule half: udiv(a, 2) => ishr(a, 1) if ige(a, 0);\n");
}

TEST_F(Repl, LoadsFixesAndSwitchesDialects) {
  write("a.rules", "op same(a: i32): i32 = a;\nrule lost: ufind_msb_rev(same(a)) => clz(a);\n");
  const ProgramRun run = script(
      ":load a.rules\n:rule lost\n:fix\n:fix 1\na << (b & 7) => a << b\n  if ult(b, 8) || width(a) "
      "== 8;\n"
      ":dialect llvm\n:superopt same(a) * 8 + a * 8\n");
  EXPECT_THAT(run.out, AllOf(HasSubstr("1 rule: 1 refuted"), HasSubstr("`a != 0` (weakest)"),
                             HasSubstr("proved: lost"), HasSubstr("proved: r1\nrefuted: r1"),
                             HasSubstr("a << 4\n  cost 1")));
}

TEST_F(Repl, AMistakeLosesNothing) {
  write("a.rules", "rule kept: a + 0 => a;\n");
  const ProgramRun run = script(
      "a + 1 => a\nop broken(a: i32): i32 = b\n:dialect none\n:sve\n:save a.rules\n:set a = "
      "300\n:next\n",
      "a.rules");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err,
              AllOf(HasSubstr("unknown dialect"), HasSubstr("did you mean `:save`?"),
                    HasSubstr("is loaded"), HasSubstr("`300` is not a value of the type `i8`")));
  EXPECT_THAT(run.out, HasSubstr("a: i8 = 0x1"));
  EXPECT_EQ(read("a.rules"), "rule kept: a + 0 => a;\n");
}

}  // namespace
}  // namespace surefold
