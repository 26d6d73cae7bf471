// Runs the `sh` blocks of docs/tutorial.md against an installed package. A `text` block is the
// output of the one before it, where a line `...` stands for any lines. A block without one must
// succeed.
#include <regex>
#include <sstream>

#include "cli/program.hpp"

namespace surefold {
namespace {

struct Step {
  std::string commands;
  std::string shown;
};

std::vector<Step> steps_of(const std::string& page) {
  std::vector<Step> steps;
  std::string* block = nullptr;
  std::istringstream lines(page);
  for (std::string line; std::getline(lines, line);) {
    if (line == "```sh") {
      block = &steps.emplace_back().commands;
    } else if (line == "```text") {
      block = &steps.back().shown;
    } else if (line == "```") {
      block = nullptr;
    } else if (block != nullptr) {
      *block += line + "\n";
    }
  }
  return steps;
}

std::string as_pattern(const std::string& shown) {
  const std::string escaped = std::regex_replace(shown, std::regex(R"([\\^$.|?*+()[{])"), R"(\$&)");
  return std::regex_replace(escaped, std::regex(R"((\\\.){3}\n)"), "(.*\n)?");
}

using Tutorial = ProgramTest;

TEST_F(Tutorial, ItsCommandsPrintWhatItShows) {
  ASSERT_EQ(shell("'" SUREFOLD_CMAKE "' --install '" SUREFOLD_BUILD_DIR
                  "' --prefix \"$PWD/prefix\" && mkdir work")
                .status,
            0);
  const std::vector<Step> steps = steps_of(read_file(SUREFOLD_SOURCE_DIR "/docs/tutorial.md"));
  ASSERT_GT(steps.size(), 5);
  for (const auto& [commands, shown] : steps) {
    write("step", commands);
    const ProgramRun run = shell("PATH=$PWD/prefix/bin:$PATH && cd work && sh -e ../step 2>&1");
    if (shown.empty()) {
      ASSERT_EQ(run.status, 0) << commands << run.out;
    } else {
      EXPECT_THAT(run.out, testing::MatchesRegex(as_pattern(shown))) << commands;
    }
  }
}

}  // namespace
}  // namespace surefold
