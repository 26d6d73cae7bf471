// Random rules that are often right, or wrong only in a corner. Expressions are grown over a few
// operations and evaluated on a few samples, and a rule joins two that the samples hardly tell
// apart.
#pragma once

#include <map>
#include <random>
#include <string>
#include <vector>

#include "ir/kernels.hpp"

namespace surefold {

struct Signature {
  OpId op;
  Type result;
  std::vector<Type> operands;
};

class RandomRules {
 public:
  explicit RandomRules(const RuleSet& dialect);

  // The dialect's own instructions, without those of core that it hides.
  const std::vector<OpId>& instructions() const { return instructions_; }

  // The text of a rule whose pattern has `focus`. It may have a type error.
  std::string make(OpId focus, std::mt19937_64& random);

 private:
  std::vector<Signature> palette(OpId focus, std::mt19937_64& random) const;

  const RuleSet& dialect_;
  ir::Kernels kernels_;
  std::vector<OpId> instructions_;
  std::map<OpId, std::vector<Signature>> signatures_;
};

// A corner or a random value, as an integer or as a float.
Wide random_lane(std::mt19937_64& random, Type type, bool untyped);

}  // namespace surefold
