// Small facts about rules that several checks need.
#pragma once

#include <string>
#include <vector>

#include "ruleset/rule_set.hpp"

namespace surefold {

inline constexpr std::uint32_t kLowerPhase = 2;

inline bool is_instruction(const Expr& expr) {
  return expr.kind == ExprKind::Call && !expr.is_constant;
}

// Whether a pass could do anything with the rule.
bool can_fire(const Rule& rule);

struct Instructions {
  std::vector<ExprId> removed;  // of the pattern, and not reused
  std::vector<ExprId> created;
};

Instructions instructions_of(const Rule& rule);

// How many instances of a body are tried on the real pass.
inline constexpr std::size_t kFewInstances = 32;

std::vector<Type> operand_types(const Body& body, const Expr& expr, const Instance& instance);

// `a: i8, b: i8`.
std::string describe_instance(const Body& body, const Instance& instance);

}  // namespace surefold
