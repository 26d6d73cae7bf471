#include "report/sarif.hpp"

#include <cctype>
#include <filesystem>

#include "report/json_files.hpp"
#include "report/summary.hpp"
#include "report/text.hpp"

namespace surefold {
namespace {

// Code hosts match a relative path with the repository, so one under this folder is made so.
std::string uri(const std::string& file) {
  std::error_code error;
  std::filesystem::path whole =
      std::filesystem::weakly_canonical(std::filesystem::current_path() / file, error);
  if (error) whole = std::filesystem::current_path() / file;
  const std::filesystem::path relative = whole.lexically_relative(std::filesystem::current_path());
  const bool is_below = !relative.empty() && *relative.begin() != "..";
  std::string text = is_below ? "" : "file://";
  for (const unsigned char byte : (is_below ? relative : whole).string()) {
    const bool is_plain =
        std::isalnum(byte) != 0 ||
        std::string_view("/-._~").find(static_cast<char>(byte)) != std::string_view::npos;
    text += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return text;
}

// In SARIF's messages, braces mark arguments and `[text](target)` is a link.
std::string plain_message(const std::string& text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '{' || c == '}') escaped += c;
    if (c == '(' && escaped.ends_with(']')) escaped += ' ';
    escaped += c;
  }
  return escaped;
}

Json check_json(Verdict verdict, const char* description) {
  return {{"id", verdict_name(verdict)}, {"shortDescription", {{"text", description}}}};
}

Json result_json(const RuleResult& result) {
  const bool is_plainly_wrong =
      exit_status(result.verdict) == kFoundWrong && result.cause == Cause::Value;
  Json place;
  place["artifactLocation"]["uri"] = uri(result.file);
  place["region"]["startLine"] = std::max(1U, result.line);
  Json json;
  json["ruleId"] = verdict_name(result.verdict);
  json["level"] = is_plainly_wrong ? "error" : "warning";
  json["message"]["text"] = plain_message(headline(result) + "\n" + detail_text(result));
  json["locations"][0]["physicalLocation"] = place;
  json["partialFingerprints"]["ruleContent/v1"] = result.fingerprint;
  if (result.counterexample) json["properties"]["cause"] = cause_name(result.cause);
  json["suppressions"] = Json::array();
  if (result.is_in_baseline) json["suppressions"][0]["kind"] = "external";
  return json;
}

}  // namespace

std::string sarif_report(std::span<const RuleResult> results) {
  Json run;
  run["tool"]["driver"]["name"] = "surefold";
  run["tool"]["driver"]["rules"] = {
      check_json(Verdict::Refuted, "The rule changes the result for some input"),
      check_json(Verdict::Vacuous, "The rule can never apply"),
      check_json(Verdict::Unknown, "The rule was neither proved nor refuted"),
      check_json(Verdict::Unsupported, "The rule uses something that has no definition"),
  };
  run["results"] = Json::array();
  for (const RuleResult& result : results) {
    if (exit_status(result.verdict) != kAllWell) run["results"].push_back(result_json(result));
  }
  return json_text({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                    {"version", "2.1.0"},
                    {"runs", Json::array({run})}});
}

}  // namespace surefold
