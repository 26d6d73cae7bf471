// Which rules could fire on what another has built, and under which features they are on together.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "ruleset/rule_set.hpp"

namespace surefold {

using Features = std::vector<std::uint32_t>;

class Succession {
 public:
  // Each rule comes with one of its instances.
  Succession(const RuleSet& rules, const std::map<const Rule*, Instance>& firing);

  // Sets of features under which a loop through the rule could run.
  std::set<Features> machines_for(const Rule& rule);
  // Values next to the literals of the rule and its followers. A loop may need a constant on the
  // edge of another rule's condition.
  std::vector<Wide> telling_constants(const Rule& rule) const;

 private:
  // Rules whose patterns differ only in constants follow the same rules, and are looked at as one.
  struct Family {
    std::vector<const Rule*> members;  // one for each guard
    std::set<Wide> constants;
  };
  struct Facts {
    Instance instance;
    std::uint32_t guard = 0;  // equal for equal guards
    std::vector<const Family*> followers;
  };

  std::optional<Features> features_for(const std::vector<const Rule*>& together);
  Features features_for_chain(const Rule& start, Features features);

  const RuleSet& rules_;
  std::vector<std::map<std::string, Family>> families_;  // by root, then by shape
  std::map<const Rule*, Facts> facts_;
  std::map<std::set<std::uint32_t>, std::optional<Features>> features_by_guards_;
};

}  // namespace surefold
