// Runs the program as a user would, in a folder of the test's own.
#pragma once

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <string>

#include "support/files.hpp"

namespace surefold {

struct ProgramRun {
  int status;
  std::string out;
  std::string err;
};

class ProgramTest : public testing::Test {
 protected:
  ProgramTest() : folder_(testing::TempDir() + "surefold-XXXXXX") {
    EXPECT_TRUE(mkdtemp(folder_.data()));
  }
  ~ProgramTest() override { std::filesystem::remove_all(folder_); }

  std::string path(const std::string& name) const { return folder_ + "/" + name; }
  void write(const std::string& name, const std::string& text) const {
    write_file(path(name), text);
  }
  std::string read(const std::string& name) const { return read_file(path(name)); }

  // In the script, `$surefold` is the program.
  ProgramRun shell(const std::string& script) const {
    const std::string line =
        "cd '" + folder_ + "' && surefold='" SUREFOLD_PROGRAM "' && (" + script + ") >.out 2>.err";
    const int status = std::system(line.c_str());
    return {WEXITSTATUS(status), read(".out"), read(".err")};
  }

  ProgramRun surefold(const std::string& arguments) const {
    return shell("\"$surefold\" " + arguments);
  }

 private:
  std::string folder_;
};

}  // namespace surefold
