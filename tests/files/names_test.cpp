// Whatever a rule or a file is called stays text in each output.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace surefold {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string kName = "<b>&\"]]>*/\\\?\?/{0}[a](b)|)\x1b[2J\n#error\u202e\uffff é";
const std::string kFile = "<b>\"&\x1b[2J\n\xff é";

class Names : public ProgramTest {
 protected:
  Names() {
    std::filesystem::create_directory(path("wrong"));
    write("wrong/" + kFile + ".json", table(1));
    write("right.json", table(0));
  }

  static std::string table(int addend) {
    return fmt::format(R"({{"passes": [{{"name": "p", "rules": [
        {{"id": {}, "search": ["iadd", "a@8", {}], "replace": "a"}}]}}]}})",
                       nlohmann::json(kName).dump(), addend);
  }

  static void expect_no_controls(const std::string& text) {
    EXPECT_THAT(text, HasSubstr("\\x1b[2J\\x0a"));
    for (const char* raw : {"\x1b", "\n#error", "\xff", "\u202e", "\uffff"}) {
      EXPECT_THAT(text, Not(HasSubstr(raw)));
    }
  }
};

TEST_F(Names, OnTheTerminal) {
  for (const char* command : {"check wrong/*", "explain wrong/* '*'", "gen wrong/* -o a.hpp",
                              "lint wrong/*", "opt wrong/*", "import wrong/*"}) {
    const ProgramRun run = surefold(command);
    SCOPED_TRACE(command);
    expect_no_controls(run.out + run.err);
  }
}

TEST_F(Names, InXmlAndHtml) {
  for (const char* format : {"junit", "html"}) {
    const std::string page = surefold(fmt::format("check wrong/* --format {}", format)).out;
    expect_no_controls(page);
    EXPECT_THAT(page, HasSubstr("&#60;b&#62;&#38;&#34;]]&#62;"));
    EXPECT_THAT(page, HasSubstr("wrong/&#60;b&#62;&#34;&#38;"));
    EXPECT_THAT(page, Not(HasSubstr("<b>")));
  }
}

TEST_F(Names, InJsonAndSarif) {
  EXPECT_EQ(nlohmann::json::parse(surefold("check wrong/* --format json").out)["rules"][0]["name"],
            kName);
  const nlohmann::json result =
      nlohmann::json::parse(surefold("check wrong/* --format sarif").out)["runs"][0]["results"][0];
  EXPECT_THAT(result["message"]["text"].get<std::string>(), HasSubstr("{{0}}[a] (b)"));
  EXPECT_EQ(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
            "wrong/%3Cb%3E%22%26%1B%5B2J%0A%FF%20%C3%A9.json");
}

TEST_F(Names, InTheRuleLanguage) {
  surefold("import right.json -o right.rules");
  EXPECT_EQ(
      nlohmann::json::parse(surefold("check right.rules --format json").out)["rules"][0]["name"],
      kName);
}

TEST_F(Names, InSmtLib) {
  write("a.rules", R"(rule "../(exit)|\x0a": a@i8 + 0 => a;)");
  ASSERT_EQ(surefold("check a.rules --emit-smt smt").status, 0);
  EXPECT_THAT(read("smt/..__exit____core_0_1.smt2"), Not(HasSubstr("exit")));
}

TEST_F(Names, InGeneratedCpp) {
  ASSERT_EQ(surefold("gen right.json -o pass.hpp").status, 0);
  write("main.cpp", R"(#include "pass.hpp"
    #include <cstdio>
    int main() { std::fputs(surefold_pass::kTables.rules[0].name, stdout); })");
  const ProgramRun run =
      shell(SUREFOLD_CXX " -std=c++17 -Werror -I" SUREFOLD_SOURCE_DIR "/src main.cpp && ./a.out");
  EXPECT_EQ(run.out, kName) << run.err;
}

TEST_F(Names, OfTheNamespace) {
  write("none.rules", "");
  for (const char* name : {"a{}", "class"}) {
    EXPECT_THAT(surefold(fmt::format("gen none.rules -o pass.hpp --name '{}'", name)).err,
                HasSubstr("cannot be the name of a C++ namespace"));
  }
}

TEST_F(Names, InEmittedC) {
  std::string program;
  for (const char* name : {"int", "a.b", "a_b", "1", "uint8_t", "SF_API", "NULL", "memcpy"}) {
    program += fmt::format("func @{}(%int: i8) -> i8 {{ while: ret %int }}\n", name);
  }
  write("a.sir", program);
  const ProgramRun run =
      shell("\"$surefold\" opt a.sir --emit c -o a.c && " SUREFOLD_CXX " -x c -fsyntax-only a.c");
  EXPECT_EQ(run.status, 0) << run.err;
}

TEST_F(Names, InADepfile) {
  write("a b#$c:.rules", "");
  write("a;b.rules", "");
  ASSERT_EQ(surefold("gen 'a b#$c:.rules' -o a.hpp --depfile a.d").status, 0);
  EXPECT_THAT(read("a.d"), HasSubstr("/a\\ b\\#$$c\\:.rules"));
  EXPECT_THAT(surefold("gen 'a;b.rules' -o b.hpp --depfile b.d").err,
              HasSubstr("a depfile cannot name"));
  EXPECT_FALSE(std::filesystem::exists(path("b.hpp")));
}

}  // namespace
}  // namespace surefold
