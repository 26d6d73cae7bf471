// Every text format, as editors save it and as word processors spoil it.
#include <fmt/core.h>

#include <regex>

#include "cli/program.hpp"

namespace surefold {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

struct Format {
  const char* label;
  const char* file;
  const char* command;  // `$f` is the file
  const char* result;   // a part of what it prints
  const char* comment;  // how one starts, if the format has them
  const char* text;     // its second line starts with two spaces
};

const Format kFormats[] = {
    {"Rules", "a.rules", "check \"$f\"", "1 rule: 1 proved", "//",
     "rule r:\n  a@i16 & 0xfe & 0xab => a & 170;\n"},
    {"Alive", "a.opt", "check --widths 16 \"$f\"", "1 rule: 1 proved", ";",
     "Name: r\n  %t = and %a, 0xfe\n%r = and %t, 0xab\n=>\n%r = and %a, 170\n"},
    {"Mesa", "a.json", "check \"$f\"", "1 rule: 1 proved", nullptr,
     R"({"passes": [{"name": "p", "rules": [
  {"id": "r", "search": ["iadd", "a", 0], "replace": "a"}]}]}
)"},
    {"Profile", "a.json", "superopt -e 'a@i32 + a' --target \"$f\"", "cost 7", nullptr,
     R"({"format": 1,
  "ops": [{"op": "iadd", "types": ["i32"], "cost": 7}]}
)"},
    {"Baseline", "a.json", "check right.rules --baseline \"$f\"", "1 rule: 1 proved", nullptr,
     "{\"format\": 1,\n  \"known\": []}\n"},
    {"Report", "a.json", "merge \"$f\"", "the replacement 0xab", nullptr,
     R"({"format": 1, "rules": [{"name": "r", "file": "r.rules", "line": 1, "instances": 1,
  "seconds": 0, "fingerprint": "1", "verdict": "refuted", "cause": "value", "counterexample":
  {"types": {}, "inputs": {}, "result_type": "i8", "lhs": "0x0", "rhs": "0xab"}}]}
)"},
    {"Program", "a.sir", "run \"$f\" f 0XFE", "0xaa", "//",
     "func @f(%a: i32) -> i32 {\n  %r = iand i32 %a, 0xab\n  ret %r\n}\n"},
    {"Llvm", "a.ll", "mine --expressions 0 --format json \"$f\"", "\"instructions\": 1", ";",
     "define i32 @f(i32 %a) {\n  %r = and i32 %a, 171\n  ret i32 %r\n}\n"},
    {"Repl", "a.txt", "repl < \"$f\"", "0xaa", "//", ":set a = 0xfe\n  a@i16 & 0xab\n"},
};

std::string replaced(const std::string& text, const char* pattern, const char* by) {
  return std::regex_replace(text, std::regex(pattern), by);
}

class Reading : public ProgramTest, public testing::WithParamInterface<Format> {
 protected:
  Reading() { write("right.rules", "rule r: a + 0 => a;\n"); }

  ProgramRun run_on(const std::string& file) const {
    return shell(fmt::format("f='{}'; \"$surefold\" {}", file, GetParam().command));
  }
  ProgramRun run_with(const std::string& text) const {
    write(GetParam().file, text);
    return run_on(GetParam().file);
  }

  static std::string at_line_two(const std::string& inserted) {
    std::string text = GetParam().text;
    return text.insert(text.find('\n') + 2, inserted);
  }
  static bool is_repl() { return std::string_view(GetParam().label) == "Repl"; }
};

TEST_P(Reading, OrdinaryFilesReadAlike) {
  const std::string text = GetParam().text;
  std::vector<std::string> variants = {
      text,
      replaced(text, "\n", "\r\n"),
      "\xef\xbb\xbf" + text,
      replaced(text, " +", "\t"),
      replaced(text, "\n", " \t\n\n"),
      text.substr(0, text.size() - 1),
      replaced(replaced(text, "0xab", "0XAB"), "0xfe", "0xFE"),
  };
  if (GetParam().comment != nullptr) {
    variants.push_back(fmt::format("{} façade “×”\n{}", GetParam().comment, text));
    variants.push_back(fmt::format("{}{} Latin-1: \xe9", text, GetParam().comment));
  }
  for (const std::string& variant : variants) {
    const ProgramRun run = run_with(variant);
    EXPECT_THAT(run.out, HasSubstr(GetParam().result)) << variant << run.err;
  }
  const std::string accented = fmt::format("règles d’été/ü {}", GetParam().file);
  std::filesystem::create_directory(path("règles d’été"));
  write(accented, text);
  EXPECT_THAT(run_on(accented).out, HasSubstr(GetParam().result));

  std::string capitals = GetParam().file;
  for (char& c : capitals) c = static_cast<char>(std::toupper(c));
  write(capitals, text);
  EXPECT_THAT(run_on(capitals).out, HasSubstr(GetParam().result));
}

TEST_P(Reading, AnOddCharacterIsNamedWithItsPlace) {
  const std::pair<const char*, const char*> odd[] = {
      {"\u00a0", "U+00A0 is a no-break space"}, {"\u201c", "U+201C is a typographic quote"},
      {"\u200b", "U+200B is an invisible"},     {"\xe9", "the byte 0xe9 is not UTF-8"},
      {"\x1b", "U+001B is a control"},
  };
  for (const auto& [character, cause] : odd) {
    const ProgramRun run = run_with(at_line_two(character));
    EXPECT_EQ(run.status, 2) << cause;
    EXPECT_THAT(run.err, HasSubstr(cause));
    if (is_repl()) continue;
    EXPECT_THAT(run.err, HasSubstr(fmt::format("{}:2:2: error", GetParam().file)));
  }
}

TEST_P(Reading, WhatIsNotTextIsRefused) {
  std::string utf16 = "\xff\xfe";
  for (const char c : std::string_view(GetParam().text)) utf16 += {c, '\0'};
  EXPECT_EQ(run_with(utf16).status, 2);
  if (is_repl()) return;
  EXPECT_THAT(run_with(utf16).err, HasSubstr(":1:1: error: this file is UTF-16"));
  EXPECT_THAT(run_with(at_line_two({'\0'})).err, HasSubstr(":2:2: error: a zero byte"));
  EXPECT_THAT(run_with("Dear reader,\n").err, ContainsRegex(":1:[0-9]+: error"));

  const std::string folder = fmt::format("folder-{}", GetParam().file);
  std::filesystem::create_directory(path(folder));
  EXPECT_THAT(run_on(folder).err, ContainsRegex(folder + "`(: Is a directory| holds no)"));
  EXPECT_THAT(run_on("no-" + folder).err, HasSubstr(folder + "`: No such file"));
}

INSTANTIATE_TEST_SUITE_P(Formats, Reading, testing::ValuesIn(kFormats),
                         [](const auto& format) { return format.param.label; });

using Profiles = ProgramTest;

TEST_F(Profiles, AMistypedOperationIsShownInItsPlace) {
  write("a.json", "{\"ops\": [\n  {\"op\": \"imull\"}]}");
  EXPECT_THAT(surefold("lint --target a.json").err,
              HasSubstr("a.json:2:11: error: the target `a` lists an unknown operation `imull`"));
}

using LineEnds = ProgramTest;

TEST_F(LineEnds, MakeNoDifferenceToTheLayout) {
  const std::string text = "rule a: x + 0 => x;\n\n// why\nrule b: x - 0  // inside\n\n    => x;\n";
  for (const char* end : {"\n", "\r\n", "\r"}) {
    write("a.rules", replaced(text, "\n", end));
    EXPECT_EQ(surefold("fmt a.rules").out, text);
  }
}

using Versions = ProgramTest;

TEST_F(Versions, AFormatIsAWholeNumber) {
  write("a.json", R"({"format": "1", "rules": []})");
  EXPECT_THAT(surefold("merge a.json").err, HasSubstr("a whole number such as 1, not \"1\""));
}

TEST_F(Versions, ALaterFormatIsRefusedBeforeAnythingElse) {
  write("a.rules", "format 2;\nnew syntax");
  write("a.sir", "format 2;\nnew syntax");
  write("a.json", R"({"new": 1, "format": 2})");
  for (const char* command :
       {"check a.rules", "opt a.sir", "check a.json", "merge a.json", "lint --target a.json"}) {
    EXPECT_THAT(surefold(command).err,
                HasSubstr("this file is in format 2, and this release reads format 1"));
  }
}

TEST_F(Versions, ThePresentFormatIsReadAndKept) {
  write("a.rules", "format 1;\nrule r: a + 0 => a;\n");
  write("a.sir", "format 1;\ndialect llvm;\nfunc @f() -> i8 { ret 3 }");
  EXPECT_EQ(surefold("fmt a.rules").out, read("a.rules"));
  EXPECT_EQ(surefold("import a.rules --dialect llvm --widths 8 -o b.rules").status, 0);
  EXPECT_EQ(surefold("check b.rules").status, 0);
  EXPECT_EQ(surefold("run a.sir f").out, "0x3\n");
}

using Python = ProgramTest;

TEST_F(Python, RunsOnlyWhenTheCommandLineNamesIt) {
  std::filesystem::create_directory(path("folder"));
  write("folder/a.py", "open('ran', 'w')\n");
  write("folder/a.rules", "rule r: a + 0 => a;\n");
  write("imports.rules", "import \"folder/a.py\";\n");
  write("target.json", R"({"rules": ["folder/a.py"], "ops": []})");
  write("script", ":load folder/a.py\n");
  for (const char* command : {"check folder", "fmt folder", "export folder"}) {
    EXPECT_EQ(surefold(command).status, 0) << command;
  }
  for (const char* command :
       {"check imports.rules", "lint --target target.json", "repl < script"}) {
    EXPECT_THAT(surefold(command).err, HasSubstr("`folder/a.py` is a Python file")) << command;
  }
  EXPECT_FALSE(std::filesystem::exists(path("ran")));
  surefold("check folder/a.py");
  EXPECT_TRUE(std::filesystem::exists(path("ran")));
}

}  // namespace
}  // namespace surefold
