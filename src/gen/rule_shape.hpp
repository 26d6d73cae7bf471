// What all instances of a rule have in common: the places of its pattern, and the order in which
// its replacement is built.
#pragma once

#include <cstdint>
#include <vector>

#include "ruleset/rule_set.hpp"
#include "runtime/tables.hpp"

namespace surefold {

struct RuleShape {
  // Where the value of an expression is found in a match.
  struct Binding {
    std::uint16_t position = runtime::kNoPosition;
    std::uint8_t lane = 0;  // of an input that is one lane of a vector of constants

    bool is_bound() const { return position != runtime::kNoPosition; }
  };
  // A lane of a vector of constants that must equal an expression.
  struct LaneCheck {
    Binding lane;
    ExprId equal_to;
  };

  RuleShape(const RuleSet& rules, const Rule& rule);

  // A pattern that is no instruction, or a replacement that is the pattern, has nothing to do.
  bool can_fire = false;
  std::vector<ExprId> exprs;  // at each position
  std::vector<runtime::Position> positions;
  std::vector<std::uint16_t> first_operands;  // the position of each instruction's, or kNoPosition
  std::vector<Binding> bindings;              // by expression
  std::vector<bool> reads_input;              // by expression
  std::vector<LaneCheck> lane_checks;
  std::vector<ExprId> conditions;  // the conjuncts that the positions do not already state
  std::uint8_t overlap = 0;

  std::vector<ExprId> builds;
  std::vector<std::uint16_t> numbers;  // by expression: its position or build, in the replacement
};

}  // namespace surefold
