// Seeded `.sir` programs that hold a rule's pattern.
#pragma once

#include <map>
#include <random>
#include <string>
#include <vector>

#include "ruleset/rule_set.hpp"

namespace surefold {

// Corner values, masks and powers of two, far more often than chance would give them.
Wide interesting_bits(std::mt19937_64& random, Type element);

class PatternWriter {
 public:
  PatternWriter(const RuleSet& rules, unsigned seed) : rules_(rules), random_(seed) {}

  // Most constants are then drawn from these.
  void favour(std::vector<Wide> constants) { favoured_ = std::move(constants); }
  // The pattern, with constants and known bits that meet the condition. Empty if none were found.
  std::string witness(const Rule& rule, const Instance& instance);
  // One instruction on parameters.
  std::string alone(OpId op, Type result, const std::vector<Type>& operands);

 protected:
  struct Named {
    std::string name;
    Type type;
  };
  using Constants = std::vector<std::vector<Wide>>;  // the lanes of each input

  bool chance(unsigned percent) { return random_() % 100 < percent; }
  template <class Item>
  const Item& pick(const std::vector<Item>& items) {
    return items[random_() % items.size()];
  }

  static std::string literal(Type type, const std::vector<Wide>& lanes);
  std::string define(Type type, const std::string& text);
  std::string instruction(OpId op, FlagSet flags, Type type,
                          const std::vector<std::string>& operands);
  std::string value(Type type);
  std::string parameter(Type type);
  // The module whose function `main` is all that was written so far.
  std::string finish(const std::string& result, Type type);

  Constants random_constants(const Rule& rule, const Instance& instance);
  std::string pattern(const Rule& rule, const Instance& instance, const Constants& constants,
                      unsigned copies, ExprId id, std::map<ExprId, std::string>& names);

  const RuleSet& rules_;
  std::mt19937_64 random_;
  std::vector<Named> parameters_;
  std::vector<Named> in_scope_;
  std::string code_;
  unsigned names_ = 0;
  unsigned extra_flag_percent_ = 0;

 private:
  std::string partly_known(Type type, const std::vector<Wide>& lanes);

  std::vector<Wide> favoured_;
};

}  // namespace surefold
