// What all commands share: help, errors of usage, and completion in real shells.
#include "cli/program.hpp"

namespace surefold {
namespace {

using testing::HasSubstr;
using testing::MatchesRegex;

using CommandLine = ProgramTest;

TEST_F(CommandLine, BothProgramsGiveTheirVersion) {
  EXPECT_THAT(surefold("--version").out, MatchesRegex("surefold [0-9.]+\n"));
  EXPECT_THAT(shell("\"$surefold\"-gen --version").out, MatchesRegex("surefold-gen [0-9.]+\n"));
}

TEST_F(CommandLine, BadUsageSaysWhereToLook) {
  const ProgramRun command = surefold("chek a.rules");
  EXPECT_EQ(command.status, 2);
  EXPECT_THAT(command.err, HasSubstr("did you mean `check`?"));
  const ProgramRun option = surefold("check --width 8");
  EXPECT_EQ(option.status, 2);
  EXPECT_THAT(option.err, HasSubstr("see `surefold check --help`"));
}

TEST_F(CommandLine, HelpIsAlsoACommand) {
  EXPECT_EQ(surefold("help check").out, surefold("check --help").out);
  EXPECT_EQ(surefold("help").out, surefold("--help").out);
}

TEST_F(CommandLine, TheOutputsNameGivesItsFormat) {
  write("a.rules", "rule r: a + 0 => a;\n");
  surefold("check a.rules -o r.xml");
  EXPECT_THAT(read("r.xml"), HasSubstr("<testcase"));
  surefold("opt '" SUREFOLD_SOURCE_DIR "/examples/scan.sir' -o scan.c");
  EXPECT_THAT(read("scan.c"), HasSubstr("uint32_t scaled_log("));
}

TEST_F(CommandLine, TheExampleOfEveryCommandRuns) {
  write("my.rules", "rule r: a + 0 => a;\n");
  write("addsub.opt", "%r = add %a, 0\n=>\n%r = %a\n");
  write("a.ll", "define i32 @f(i32 %x) {\n  %1 = add i32 %x, 1\n  ret i32 %1\n}\n");
  write("example.sir", "func @clamp(%a: i32, %b: i32) -> i32 {\n%0 = umin i32 %a, %b\nret %0\n}\n");
  const ProgramRun run = shell(R"sh(
    PATH=$(dirname "$surefold"):$PATH
    mkdir rules && cp my.rules rules
    surefold check my.rules --write-baseline known.json --format json -o shard-1.json >/dev/null
    for command in $(surefold --complete '' | cut -f1); do
      sh -c "$(surefold $command --help | sed '1,/^Example:/d')" </dev/null >/dev/null
      printf '%s ' $command $?
    done)sh");
  EXPECT_EQ(run.out,
            "check 0 gen 0 opt 0 run 0 merge 0 explain 1 repl 0 superopt 0 mine 0 lint 0 import 0 "
            "export 0 fmt 0 ")
      << run.err;
}

struct Shell {
  std::string name;
  std::string start;  // reads `rc`, which zsh wants to be called .zshrc
  std::string rc;
};

void PrintTo(const Shell& shell, std::ostream* out) { *out << shell.name; }

class Completion : public ProgramTest, public testing::WithParamInterface<Shell> {};

// A stand-in for the program passes completion on, and records any other command line.
TEST_P(Completion, TabFinishesCommandsOptionsValuesAndPaths) {
  if (shell("command -v script && command -v " + GetParam().name).status != 0)
    GTEST_SKIP() << "not installed";
  write("surefold", "#!/bin/sh\n[ \"$1\" = --complete ] && exec '" SUREFOLD_PROGRAM
                    "' \"$@\"\necho \"$@\" >> typed\n");
  write("unique.rules", "");
  write(".zshrc", GetParam().rc);
  write("keys",
        "surefold che\tuni\t--dial\tll\t--format sar\t\n"
        "surefold opt --validate uni\t--target mid\t--rules uni\t\n"
        "exit\n");
  const ProgramRun run = shell(
      "chmod +x surefold && export HOME=$PWD PATH=$PWD:$PATH TERM=xterm share='" SUREFOLD_SOURCE_DIR
      "/share/completions' && timeout 60 script -qc '" +
      GetParam().start + "' /dev/null < keys");
  EXPECT_EQ(shell("cat typed").out,
            "check unique.rules --dialect llvm --format sarif\n"
            "opt --validate unique.rules --target midgard --rules unique.rules\n")
      << run.out;
}

INSTANTIATE_TEST_SUITE_P(
    , Completion,
    testing::Values(Shell{"bash", "bash --rcfile .zshrc", ". \"$share/surefold.bash\""},
                    Shell{"zsh", "zsh -d", "fpath+=($share); autoload compinit; compinit -u"},
                    Shell{"fish", "fish -C \"source .zshrc\"", "source $share/surefold.fish"}));

}  // namespace
}  // namespace surefold
