// The editors' grammar knows the words that the manual and the parser do.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <regex>
#include <set>

#include "support/files.hpp"

namespace surefold {
namespace {

std::string source(const std::string& path) { return read_file(SUREFOLD_SOURCE_DIR "/" + path); }

// What the pattern's first group takes in each match.
std::set<std::string> matches(const std::string& text, const char* pattern) {
  const std::regex expression(pattern);
  return {std::sregex_token_iterator(text.begin(), text.end(), expression, 1), {}};
}

std::set<std::string> highlighted(const char* scopes) {
  const auto grammar = nlohmann::json::parse(source("share/vscode/rules.tmLanguage.json"));
  std::set<std::string> words;
  for (const nlohmann::json& pattern : grammar.at("patterns")) {
    if (std::regex_search(pattern.value("name", ""), std::regex(scopes)))
      words.merge(matches(pattern.at("match"), "[(|]([a-z]+)(?=[|)])"));
  }
  return words;
}

TEST(TextMateGrammar, HasExactlyTheKeywordsOfTheManual) {
  const std::string manual = source("docs/language.md");
  const std::size_t start = manual.find("file  =");
  std::set<std::string> words =
      matches(manual.substr(start, manual.find("```", start) - start), "\"([a-z]+)\"");
  words.erase("op");  // also a usual name, so it is highlighted only before another
  EXPECT_EQ(highlighted("^(keyword|storage)"), words);
}

TEST(TextMateGrammar, HasEveryWordThatTheParserAsksFor) {
  std::set<std::string> words =
      matches(source("src/lang/parser.cpp") + source("src/lang/expression_parser.cpp"),
              R"x(\b(?:at|accept|expect)\("([a-z]+)"\))x");
  ASSERT_EQ(words.erase("op"), 1);
  EXPECT_THAT(words, testing::IsSubsetOf(highlighted("^(keyword|storage|constant)")));
}

}  // namespace
}  // namespace surefold
