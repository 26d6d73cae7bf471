// Operations at concrete types, compiled from their definitions on first use.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "ruleset/rule_set.hpp"
#include "term/compile.hpp"

namespace surefold::ir {

struct LaneValue {
  Wide bits = 0;
  bool is_poison = false;
  bool is_arbitrary = false;  // the bits are one of several that the program could give

  friend bool operator==(const LaneValue&, const LaneValue&) = default;
};

class Kernel {
 public:
  Kernel(const RuleSet& rules, OpId op, FlagSet flags, Type result, std::span<const Type> operands);

  // Takes all lanes of all operands. Returns false if the instruction is undefined on them.
  bool run(std::span<const LaneValue> operands, std::span<LaneValue> result);
  bool can_be_undefined() const { return can_be_undefined_; }

  // About how many simple primitives take as long as one run.
  std::size_t work() const { return work_; }

 private:
  Program program_;
  std::size_t work_ = 0;
  bool can_be_undefined_;
  std::vector<Wide> inputs_;
  std::vector<Wide> registers_;
};

class Kernels {
 public:
  explicit Kernels(const RuleSet& rules) : rules_(rules) {}

  Kernel& get(OpId op, FlagSet flags, Type result, std::span<const Type> operands);

 private:
  const RuleSet& rules_;
  std::map<std::vector<std::uint32_t>, Kernel> kernels_;
};

// False if its definition needs an uninterpreted function, such as a sine.
bool is_computable(const RuleSet& rules, OpId op);

// The operation's body alone: from all lanes of all operands to the lanes of the result.
Program fold_program(const RuleSet& rules, OpId op, Type result, std::span<const Type> operands);

}  // namespace surefold::ir
