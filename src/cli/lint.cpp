#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "bootstrap/pass_options.hpp"
#include "cli/commands.hpp"
#include "hosts/native/shipped.hpp"
#include "lint/shadowing.hpp"
#include "lint/single_rules.hpp"
#include "lint/termination.hpp"
#include "lint/trials.hpp"
#include "report/json_files.hpp"
#include "support/text.hpp"

namespace surefold {
namespace {

// Lint only needs to know which rules a pass would hold.
constexpr double kProofSeconds = 0.25;

const char* kind_name(Finding::Kind kind) {
  constexpr std::array kNames = {"loop", "shadowed", "costlier", "unlowered", "literal"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::string text_report(const std::vector<Finding>& findings,
                        const std::vector<Termination>& ending) {
  std::string text;
  for (const Finding& finding : findings) {
    if (const SourceFile* file = finding.place.file) {
      text += fmt::format("{}:{}: ", printable(file->path()),
                          file->position(finding.place.offset).line);
    }
    text += fmt::format("{}: {}\n", kind_name(finding.kind), printable(finding.message));
    if (finding.kind == Finding::Kind::Loop) text += finding.witness + '\n';
    if (finding.kind == Finding::Kind::Costlier) text += fmt::format("  at {}\n", finding.witness);
  }
  for (const auto& [phase, reason] : ending)
    text += fmt::format("phase `{}` terminates: {}\n", phase, reason);
  return text + counted(findings.size(), "finding") + "\n";
}

std::string json_report(const std::vector<Finding>& findings,
                        const std::vector<Termination>& ending) {
  Json report = {{"findings", Json::array()}, {"terminating", Json::array()}};
  for (const Finding& finding : findings) {
    Json entry = {{"kind", kind_name(finding.kind)},
                  {"rules", Json::array()},
                  {"witness", finding.witness},
                  {"message", finding.message}};
    for (const Rule* rule : finding.rules) entry["rules"].push_back(rule->name);
    if (const SourceFile* file = finding.place.file) {
      entry["file"] = file->path();
      entry["line"] = file->position(finding.place.offset).line;
    }
    report["findings"].push_back(std::move(entry));
  }
  for (const auto& [phase, reason] : ending)
    report["terminating"].push_back({{"phase", phase}, {"reason", reason}});
  return json_text(report);
}

class LintCommand : public Command {
 public:
  LintCommand() {
    name = "lint";
    summary = "Find rules that loop, never fire or cost more than they save, and missing lowerings";
    example = "surefold lint my.rules --target x86-sse2";
    options = {{"PATH", &pass_.paths, "Rule files or folders (default: the shipped database)"}};
    pass_.add_to(options);
    pass_.skips_unproved = true;
    std::erase_if(options, [](const Option& option) { return option.names == "--skip-unproved"; });
    std::ranges::find(options, "--timeout", &Option::names)->help = fmt::format(
        "Time for each instance (default: {}, or as in `check` with a target)", kProofSeconds);
  }

  int run() override {
    // A lowering that was left out would be reported as missing.
    if (pass_.target.empty()) pass_.proving.default_seconds = kProofSeconds;
    const PassInput input(pass_, "");
    const RuleSet& rules = input.rules();
    const runtime::Tables* shipped = input.is_shipped() ? shipped_tables(rules.dialect) : nullptr;
    const GeneratedPass generated = shipped == nullptr ? input.generate({}) : GeneratedPass{};
    const runtime::Tables tables = generated.tables ? generated.tables->view() : *shipped;

    std::vector<Finding> findings = find_loops(rules, tables, input.target(), input.settings());
    const auto add = [&](const std::vector<Finding>& more) {
      findings.insert(findings.end(), more.begin(), more.end());
    };
    add(find_shadowed(rules));
    if (const Target* target = input.target()) {
      add(find_costlier(rules, *target));
      add(find_unlowered(rules, tables, *target, input.settings()));
    }
    add(find_sign_changes(rules));
    const std::vector<Termination> ending = find_terminating_phases(rules);
    print_result(format == "json" ? json_report(findings, ending) : text_report(findings, ending));
    return findings.empty() ? kAllWell : kFoundWrong;
  }

 private:
  PassOptions pass_;
};

}  // namespace

std::unique_ptr<Command> make_lint_command() { return std::make_unique<LintCommand>(); }

}  // namespace surefold
