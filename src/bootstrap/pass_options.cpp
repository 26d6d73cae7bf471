#include "bootstrap/pass_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "bootstrap/transfers_receipt.hpp"
#include "import/profile.hpp"
#include "import/read.hpp"
#include "prove/cache.hpp"
#include "report/text.hpp"
#include "support/clock.hpp"
#include "support/text.hpp"

namespace surefold {
namespace {

// The user's rules and then the profile's; or the profile's own and then the shipped database.
std::vector<std::string> rule_paths(const std::vector<std::string>& given, const Profile& profile) {
  std::vector<std::string> paths = given;
  const std::vector<std::string> shipped = given.empty() ? shipped_rule_files() : paths;
  for (const std::string& file : profile.rule_files) {
    const auto is_same = [&](const std::string& other) {
      std::error_code missing;
      return std::filesystem::equivalent(file, other, missing);
    };
    if (std::ranges::none_of(shipped, is_same)) paths.push_back(file);
  }
  if (given.empty() && !paths.empty()) paths.insert(paths.end(), shipped.begin(), shipped.end());
  return paths;
}

}  // namespace

void PassOptions::add_to(std::vector<Option>& options) {
  options.push_back({"--target", &target, "The name or file of a target profile", "TARGET"});
  options.push_back({"--mattr", &feature_changes, "Features to turn on or off, as +a,-b", "LIST"});
  options.push_back(
      {"--skip-unproved", &skips_unproved, "Leave out the rules that are not proved"});
  options.push_back({"--cache", &cache_path, "Keep decisions there between runs", "FILE"});
  reading.add_to(options);
  proving.add_to(options);
}

PassInput::PassInput(const PassOptions& options, const std::string& dialect) : options_(options) {
  LoadOptions loading = options.reading.parsed();
  if (!dialect.empty() && !loading.dialect.empty() && dialect != loading.dialect) {
    throw InputError(
        fmt::format("the program is in the dialect `{}`, not `{}`", dialect, loading.dialect));
  }
  if (!dialect.empty()) loading.dialect = dialect;
  const Profile profile = options.target.empty() ? Profile{} : load_profile(options.target);
  const std::vector<std::string> paths = rule_paths(options.paths, profile);
  is_shipped_ = paths.empty() && loading.only.empty() && loading.widths.empty();
  std::vector<RuleSet> sets = load_rules(paths, loading);
  if (sets.size() > 1) {
    throw InputError("these rules differ in dialect or widths, and a pass has one of each");
  }
  rules_ = std::move(sets[0]);
  if (!loading.only.empty() && rules_.rules.empty())
    fmt::print(stderr, "warning: `--only` matches no rule\n");
  if (!dialect.empty() && rules_.dialect != dialect) {
    throw InputError(fmt::format("the program is in the dialect `{}`, and the rules are in `{}`",
                                 dialect, rules_.dialect));
  }
  if (!options.target.empty()) target_.emplace(profile, rules_, options.feature_changes);
}

runtime::Settings PassInput::settings() const {
  runtime::Settings settings;
  const FeatureSet features =
      target_ ? target_->features() : FeatureSet(rules_.features, {}, options_.feature_changes);
  for (const Feature& feature : rules_.features) {
    if (features.has(feature.name)) settings.features.emplace_back(feature.name);
  }
  if (const Target* chosen = target()) {
    settings.is_legal = [chosen](const runtime::Form& form) {
      return chosen->is_legal(form.op, form.result, {form.operands.data, form.operands.size});
    };
  }
  return settings;
}

GeneratedPass PassInput::generate(const GenerateOptions& generating) const {
  CheckOptions checking = options_.proving.parsed();
  DecisionCache cache(options_.cache_path);
  checking.solver.cache = &cache;
  const CheckedRules checked(rules_, checking);

  GeneratedPass pass;
  for (const RuleResult& result : checked.results()) {
    if (exit_status(result.verdict) == kAllWell) continue;
    pass.unproved.push_back(result);
    if (options_.skips_unproved) {
      fmt::print(stderr, "left out `{}`: {}\n", printable(result.name),
                 verdict_name(result.verdict));
    } else {
      fmt::print(stderr, "{}", result_text(result));
    }
  }
  if (!options_.skips_unproved && !pass.unproved.empty()) {
    fmt::print(stderr,
               "error: a pass holds only proved rules; `--skip-unproved` leaves out the {} above\n",
               pass.unproved.size());
    pass.status = exit_status(pass.unproved);
    cache.save();
    return pass;
  }
  Transfers transfers;
  transfers.accept(kTransfersReceipt);
  transfers.cache = &cache;
  const Stopwatch watch;
  pass.tables = generate_tables(checked, transfers, generating);
  pass.seconds = watch.seconds() - transfers.proving_seconds;
  cache.save();
  std::map<std::string, std::vector<std::string>> by_op;
  for (const auto& [rule, op] : pass.tables->left_out) by_op[op].push_back(printable(rule));
  for (const auto& [op, names] : by_op) {
    fmt::print(stderr, "left out for lack of `{}`: {}\n", op, fmt::join(names, ", "));
  }
  return pass;
}

}  // namespace surefold
