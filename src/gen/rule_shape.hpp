// What all instances of a rule have in common: the places of its pattern, and the order in which
// its replacement is built.
#pragma once

#include <cstdint>
#include <vector>

#include "ruleset/rule_set.hpp"
#include "runtime/tables.hpp"

namespace surefold {

struct RuleShape {
  RuleShape(const RuleSet& rules, const Rule& rule);

  bool is_matched(ExprId id) const { return places[id] != runtime::kNoPosition; }

  // A pattern that is no instruction, or a replacement that is the pattern, has nothing to do.
  bool can_fire = false;
  std::vector<ExprId> exprs;  // at each position
  std::vector<runtime::Position> positions;
  std::vector<std::uint16_t> first_operands;  // the position of each instruction's, or kNoPosition
  std::vector<std::uint16_t> places;  // by expression: its first position, unless it is a literal
  std::vector<bool> reads_input;      // by expression

  std::vector<ExprId> conditions;  // the conjuncts that the positions do not already state
  std::uint8_t overlap = 0;

  std::vector<ExprId> builds;
  std::vector<std::uint16_t> numbers;  // by expression: its position or build, in the replacement
};

}  // namespace surefold
