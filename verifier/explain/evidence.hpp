// Inputs at which a rule is right and at which it is wrong, for a condition to tell apart.
#pragma once

#include "prove/verdict.hpp"
#include "ruleset/rule_set.hpp"

namespace surefold {

// Which of a rule's inputs a condition may read.
enum class Scope { Constants, AllInputs };

struct Example {
  std::vector<std::uint64_t> values;  // by input
  std::vector<Type> types;
  bool is_right;
};

inline constexpr std::size_t kMostExamples = 640;

class Evidence {
 public:
  // Samples a few of the rule's instances. Under Scope::Constants, constants count as right if no
  // other inputs are found at which they fail.
  Evidence(const RuleSet& rules, const Rule& rule, Scope scope);

  // Returns false if it was known, or cannot be held.
  bool add(std::span<const NamedValue> inputs, bool is_right);

  const std::vector<Example>& examples() const { return examples_; }
  // The inputs that a condition may read.
  const std::vector<std::size_t>& readable() const { return readable_; }

 private:
  void sample(const RuleSet& rules, const Instance& instance, std::size_t count);
  bool add(Example example);

  const Rule& rule_;
  std::vector<std::size_t> readable_;
  std::vector<Example> examples_;
};

}  // namespace surefold
