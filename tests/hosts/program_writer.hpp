// Seeded `.sir` text: random programs with control flow, and programs that hold a rule's pattern.
#pragma once

#include <map>
#include <random>
#include <string>
#include <vector>

#include "ir/interpreter.hpp"
#include "ruleset/rule_set.hpp"

namespace surefold {

// Corner values, masks and powers of two, far more often than chance would give them.
Wide interesting_bits(std::mt19937_64& random, Type element);
ir::Lanes random_arguments(std::mt19937_64& random, const ir::Function& function);

std::vector<Instance> instances_of(const RuleSet& rules, const Body& body);

class ProgramWriter {
 public:
  ProgramWriter(const RuleSet& rules, unsigned seed) : rules_(rules), random_(seed) {}

  // Branches, loops, memory, a call, vectors, and the patterns of the rule set, with random flags.
  std::string random_program(unsigned statements);
  // The pattern, with constants and known bits that meet the condition. Empty if none were found.
  std::string witness(const Rule& rule, const Instance& instance);

 private:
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

  std::string define(Type type, const std::string& text);
  std::string instruction(OpId op, FlagSet flags, Type type,
                          const std::vector<std::string>& operands);
  std::string random_literal(Type type);
  std::string value(Type type);
  std::string parameter(Type type);
  std::string finish(const std::string& name, const std::string& result, Type type);

  void statements(unsigned count, unsigned depth);
  void random_operation();
  void random_pattern();
  void branch(unsigned depth);
  void loop(unsigned depth);
  void label(const std::string& name);

  Constants random_constants(const Rule& rule, const Instance& instance);
  std::string pattern(const Rule& rule, const Instance& instance, const Constants& constants,
                      unsigned copies, ExprId id, std::map<ExprId, std::string>& names);
  std::string partly_known(Type type, const std::vector<Wide>& lanes);

  const RuleSet& rules_;
  std::mt19937_64 random_;
  std::vector<Named> parameters_;
  std::vector<Named> in_scope_;
  std::string code_;
  std::string block_;
  unsigned names_ = 0;
  unsigned extra_flag_percent_ = 0;
};

}  // namespace surefold
