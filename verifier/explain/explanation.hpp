// All that is said of one rule beyond its verdict.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "prove/verdict.hpp"

namespace surefold {

struct TraceNode {
  std::string label;
  ConcreteValue value;
  std::string note;  // where poison, an arbitrary value or undefined behaviour starts
  std::vector<TraceNode> operands;
};

struct Trace {
  std::vector<NamedValue> inputs;
  TraceNode pattern;
  TraceNode replacement;
  bool meets_condition = true;
  bool is_violation = true;
};

// Of inputs that meet the condition.
struct FailureShare {
  std::size_t failed = 0;
  std::size_t tried = 0;
  bool is_exact = false;  // every input was tried
};

// Each has been proved.
struct Repair {
  enum class Kind { Condition, Widths, Flags, Replacement, WeakerCondition };

  Kind kind;
  std::string change;
  std::string rule;
  bool is_weakest = false;  // it is proved that the rule is wrong wherever the condition is false
};

struct Explanation {
  RuleResult result;
  std::string rule;
  std::optional<Trace> trace;
  FailureShare share;
  std::vector<std::string> holds_at;  // instances, by their types
  std::vector<std::string> fails_at;
  std::vector<Repair> repairs;
};

}  // namespace surefold
