// What `gen` and `opt` share: from the user's rules, target and features to a pass's tables.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "command/rule_options.hpp"
#include "gen/generate.hpp"
#include "report/summary.hpp"
#include "ruleset/target.hpp"

namespace surefold {

struct PassOptions {
  void add_to(std::vector<Option>& options);

  std::vector<std::string> paths;
  std::string target;
  std::string feature_changes;
  std::string cache_path;
  bool skips_unproved = false;
  ReadingOptions reading;
  ProvingOptions proving;
};

struct GeneratedPass {
  ExitStatus status = kAllWell;
  std::optional<PassTables> tables;  // none unless all is well
  std::vector<RuleResult> unproved;
  double seconds = 0;  // after proving
};

// The rules and the target that the options ask for.
class PassInput {
 public:
  // `dialect` is that of the program, if it names one. The options must outlive this object.
  PassInput(const PassOptions& options, const std::string& dialect);
  PassInput(const PassInput&) = delete;
  PassInput& operator=(const PassInput&) = delete;

  const RuleSet& rules() const { return rules_; }
  const Target* target() const { return target_ ? &*target_ : nullptr; }
  // Whether the rules are the shipped database, whole and with nothing added.
  bool is_shipped() const { return is_shipped_; }
  // The features and the target's legality. They refer to this object.
  runtime::Settings settings() const;

  // Lists on standard error the rules that fail, and those that are left out.
  GeneratedPass generate(const GenerateOptions& generating) const;

 private:
  const PassOptions& options_;
  RuleSet rules_;
  std::optional<Target> target_;
  bool is_shipped_ = false;
};

}  // namespace surefold
