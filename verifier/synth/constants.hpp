// The constants that a pass of the search tries as operands.
#pragma once

#include <string>

#include "synth/specification.hpp"

namespace surefold {

// Each of Small, Medium and Large holds those before it.
enum class Tier : std::uint8_t { None, Fields, Small, Medium, Large };

struct PoolConstant {
  Type type;
  Wide value;
  bool is_operand = false;
  bool is_count = false;
};

// Every constant that any tier has, marked where this tier may use it. The last instruction of a
// program may use the others too, wherever that costs nothing.
std::vector<PoolConstant> constant_pool(const Specification& specification,
                                        std::span<const Type> types, Tier tier);

// For the report of a lower bound.
std::string describe(Tier tier);

}  // namespace surefold
