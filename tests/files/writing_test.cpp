// Output files appear whole or not at all, and a damaged cache is never believed.
#include <fmt/core.h>
#include <sys/stat.h>

#include <csignal>
#include <thread>

#include "cli/program.hpp"
#include "support/store.hpp"

namespace surefold {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Writing : public ProgramTest {
 protected:
  Writing() {
    write("right.rules", "rule r: a@i8 +  0 => a;\n");
    write("wrong.rules", "rule r: a@i8 + 1 => a;\n");
    write("a.sir", "func @f(%a: i8) -> i8 { ret %a }\n");
    fs::create_directory(path("out"));
  }

  // No file may grow, so the messages leave through a pipe.
  std::string without_room(const std::string& arguments) const {
    return shell(
               fmt::format("(ulimit -f 0; \"$surefold\" {} 2>&1; echo status $?) | cat", arguments))
        .out;
  }

  std::ptrdiff_t count_outputs() const {
    return std::distance(fs::directory_iterator(path("out")), {});
  }
};

TEST_F(Writing, AFailedWriteLeavesTheOldFile) {
  surefold("check right.rules --format json -o report.json");
  write("script", "a + 0 => a\n:save out/old\n");
  for (const char* command :
       {"check right.rules -o out/old", "check wrong.rules --write-baseline out/old",
        "merge report.json -o out/old", "gen right.rules -o out/old",
        "gen right.rules -o /dev/null --depfile out/old", "opt a.sir -o out/old",
        "explain wrong.rules r -o out/old", "import right.rules -o out/old",
        "export right.rules -o out/old", "fmt --write out/old", "repl < script",
        "check right.rules --emit-smt out"}) {
    write("out/old", read("right.rules"));
    const std::string printed = without_room(command);
    EXPECT_THAT(printed, HasSubstr("error: cannot write `out/")) << command;
    EXPECT_THAT(printed, HasSubstr("status 2")) << command;
    EXPECT_EQ(read("out/old"), read("right.rules")) << command;
    EXPECT_EQ(count_outputs(), 1) << command;
  }
}

TEST_F(Writing, AKillLeavesTheOldFileOrTheNew) {
  const std::string texts[] = {std::string(1 << 20, 'a'), std::string(2 << 20, 'b')};
  write("out/file", texts[0]);
  const auto keep_writing = [&]() noexcept {
    for (unsigned i = 0;; ++i) write("out/file", texts[i % 2]);
  };
  for (int round = 0; round < 20; ++round) {
    const pid_t writer = fork();
    ASSERT_GE(writer, 0);
    if (writer == 0) keep_writing();
    std::this_thread::sleep_for(std::chrono::microseconds(300 * round));
    kill(writer, SIGKILL);
    waitpid(writer, nullptr, 0);
    const std::string found = read("out/file");
    EXPECT_TRUE(found == texts[0] || found == texts[1]) << found.size();
  }
}

TEST_F(Writing, AFullStandardOutputIsAnError) {
  if (!fs::exists("/dev/full")) GTEST_SKIP();
  write("script", "1@i8 + 1\n");
  for (const char* command :
       {"--help", "--version", "check right.rules", "opt a.sir", "run a.sir f 1", "repl < script",
        "explain wrong.rules r", "fmt right.rules", "export right.rules", "superopt -e a@i8+0"}) {
    const ProgramRun run = surefold(fmt::format("{} > /dev/full", command));
    EXPECT_EQ(run.status, 2) << command;
    EXPECT_THAT(run.err, HasSubstr("No space left on device")) << command;
  }
  EXPECT_EQ(surefold("check missing.rules 2> /dev/full").status, 2);
}

TEST_F(Writing, PermissionsAndLinksStay) {
  const auto permissions = static_cast<fs::perms>(0750);
  write("out/file", "old");
  fs::permissions(path("out/file"), permissions);
  fs::create_symlink("out/file", path("link"));
  fs::create_symlink("missing", path("out/dangling"));
  write("link", "new");
  write("out/dangling", "made");
  EXPECT_TRUE(fs::is_symlink(path("link")) && fs::is_symlink(path("out/dangling")));
  EXPECT_EQ(read("out/file"), "new");
  EXPECT_EQ(read("out/missing"), "made");
  EXPECT_EQ(fs::status(path("out/file")).permissions(), permissions);

  fs::create_symlink("circle", path("circle"));
  EXPECT_THROW(write("circle", ""), InputError);
  EXPECT_THROW(write("out", ""), InputError);
  EXPECT_NO_THROW(write(std::string(255, 'n'), ""));
}

TEST_F(Writing, StandardOutputByNameIsWrittenTo) {
  write("log", "before\n");
  surefold("import right.rules -o /dev/stdout >> log");
  EXPECT_EQ(read("log"), "before\nrule r: a@i8 + 0 => a;\n");
}

TEST_F(Writing, ADamagedStoreGivesNoWrongRecord) {
  constexpr unsigned kRecords = 8;
  const auto record = [](unsigned key) { return fmt::format("record {}", key); };
  {
    Store store(path("whole"));
    for (unsigned key = 0; key < kRecords; ++key) store.put(key, record(key));
    store.flush();
  }
  const std::string whole = read("whole");
  unsigned missing = 0;
  unsigned refused = 0;
  const auto try_reading = [&](const std::string& damaged) {
    fs::remove(path("damaged"));
    write("damaged", damaged);
    try {
      Store store(path("damaged"));
      for (unsigned key = 0; key < kRecords; ++key) {
        const std::optional<std::string> found = store.get(key);
        missing += found ? 0 : 1;
        EXPECT_EQ(found.value_or(record(key)), record(key));
      }
    } catch (const InputError&) {
      ++refused;
    }
  };
  for (std::size_t at = 0; at < whole.size(); ++at) {
    if (at % 512 == 0) try_reading(whole.substr(0, at));
    const bool is_unused = whole.compare(at - at % 32, 32, std::string(32, '\0')) == 0;
    if (is_unused) continue;
    std::string flipped = whole;
    flipped[at] ^= 1;
    try_reading(flipped);
  }
  EXPECT_GT(missing, 0);
  EXPECT_GT(refused, 0);
}

// A row holds its key, then its answer. SQLite keeps no checksum of either.
TEST_F(Writing, AFlippedAnswerInTheCacheIsNotAProof) {
  const std::string command = "check wrong.rules --engine z3 --cache cache";
  ASSERT_EQ(surefold(command).status, 1);
  const std::string whole = read("cache");
  const std::size_t timeout = whole.rfind(std::string("\x10\x27") + std::string(14, '\0'));
  ASSERT_NE(timeout, std::string::npos) << "the answer stands before the 10,000 ms that it had";
  for (const char answer : {0, 1, 2}) {
    std::string damaged = whole;
    damaged[timeout - 16] = answer;
    write("cache", damaged);
    EXPECT_THAT(surefold(command).out, HasSubstr("1 rule: 1 refuted"));
  }
}

TEST_F(Writing, AFileThatIsNoCacheIsLeftAlone) {
  const std::string before = read("wrong.rules");
  const ProgramRun run = surefold("check right.rules --cache wrong.rules");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("cannot use the cache `wrong.rules`"));
  EXPECT_EQ(read("wrong.rules"), before);
}

TEST_F(Writing, ACacheOutlivesAFailedWrite) {
  ASSERT_EQ(surefold("check right.rules --engine z3 --cache cache").status, 0);
  EXPECT_THAT(without_room("check wrong.rules --engine z3 --cache cache"),
              HasSubstr("cannot use the cache"));
  EXPECT_EQ(surefold("check wrong.rules --engine z3 --cache cache").status, 1);
}

}  // namespace
}  // namespace surefold
