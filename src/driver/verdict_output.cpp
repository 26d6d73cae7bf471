#include "driver/verdict_output.hpp"

#include "report/baseline.hpp"
#include "report/junit.hpp"
#include "report/sarif.hpp"
#include "report/summary.hpp"
#include "report/text.hpp"
#include "support/files.hpp"

namespace surefold {

VerdictOutput::VerdictOutput(Command& command) : command_(command) {
  command.formats = {"text", "json", "sarif", "junit", "html"};
  command.options.push_back(
      {"--baseline", &baseline_, "Let the failures listed there pass", "FILE"});
  command.options.push_back(
      {"--write-baseline", &new_baseline_, "List every failure there, and let them pass", "FILE"});
  command.options.push_back(
      {"-o,--output", &output_, "Write the report there, and print it as text", "FILE"});
}

void VerdictOutput::prepare(Shard shard) {
  for (const std::string& format : command_.formats) {
    if (command_.format == "text" &&
        has_extension(output_, format == "junit" ? ".xml" : "." + format))
      command_.format = format;
  }
  if (!new_baseline_.empty() && shard.count > 1) {
    throw InputError("one shard would write a baseline without the others' rules",
                     "give `--write-baseline` to `merge`");
  }
  if (!baseline_.empty() && new_baseline_.empty()) apply_baseline(baseline_, {});
}

int VerdictOutput::finish(std::vector<RuleResult> results, Shard shard,
                          const Explanations& explanations) const {
  if (!new_baseline_.empty()) write_file(new_baseline_, baseline_text(results));
  const std::string& baseline = new_baseline_.empty() ? baseline_ : new_baseline_;
  if (!baseline.empty()) apply_baseline(baseline, results);

  const auto report = [&](const std::string& format, bool colour) {
    if (format == "json") return json_report(results, shard);
    if (format == "html") return html_report(results, explanations);
    if (format == "sarif") return sarif_report(results);
    return format == "junit" ? junit_report(results) : text_report(results, colour);
  };
  if (!output_.empty()) write_file(output_, report(command_.format, false));
  print_result(report(output_.empty() ? command_.format : "text", wants_colour()));
  return exit_status(results);
}

}  // namespace surefold
