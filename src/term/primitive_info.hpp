// What the primitives are called and how they are typed.
#pragma once

#include <span>
#include <string_view>

#include "runtime/primitive.hpp"

namespace surefold {

enum class PrimitiveShape : std::uint8_t {
  Leaf,
  Uniform,  // operands and result share one type
  Compare,  // operands share one type, and the result is bool
  Select,
  Convert,  // the result's type is free
};

struct PrimitiveInfo {
  Primitive primitive;
  std::string_view name;  // the enumerator's; the rule language has it as `prim.` and lower case
  PrimitiveShape shape;
  unsigned arity;
  bool commutative = false;  // in its first two operands
};

std::span<const PrimitiveInfo> all_primitives();
const PrimitiveInfo& info(Primitive primitive);

}  // namespace surefold
