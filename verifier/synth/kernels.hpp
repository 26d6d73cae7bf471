// The instructions that a search may use, each at one signature, ready to run on samples. All that
// the search knows of one is read from its definition.
#pragma once

#include <functional>

#include "code/code.hpp"
#include "term/compile.hpp"

namespace surefold {

inline constexpr unsigned kMostOperands = 4;

// The cost of an instruction, or nothing where it may not be used.
using CostModel = std::function<std::optional<unsigned>(OpId, std::span<const Type>, Type result)>;

struct Kernel {
  enum class Operand : std::uint8_t { Any, Count, Immediate };

  OpId operation;
  Type result;
  std::vector<Type> types;
  std::vector<Operand> roles;
  unsigned cost;
  bool is_commutative;
  // Where the instruction's result is arbitrary, poison or undefined, this gives a wrong one.
  Program program;
  // If it is one primitive over its two operands in order, that primitive, else Primitive::Input.
  Primitive primitive;
};

// Every allowed instruction whose operands and result are among `types`.
std::vector<Kernel> make_kernels(const RuleSet& rules, const CostModel& costs,
                                 std::span<const Type> types);

// Nothing if the code has an instruction that may not be used.
std::optional<unsigned> cost_of(const Code& code, const CostModel& costs);

}  // namespace surefold
