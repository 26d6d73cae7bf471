// How SPIR-V writes the integer operations of the `spirv` dialect.
#pragma once

#include <cstdint>
#include <span>

namespace surefold::spirv {

enum class Set { Core, Logical, Glsl, OpenCl };  // Logical is Core on booleans

enum class Typing {
  Loose,     // operands may differ in sign
  Strict,    // operands have the result's type; a boolean one aside
  Unsigned,  // likewise, and that has no sign
  Field,     // likewise, but for the last two, which are scalars
  Widen,
  Narrow,
};

struct Encoding {
  const char* name;
  Set set;
  std::uint32_t code;
  Typing typing = Typing::Loose;
  bool is_reversed = false;  // the operands are in the opposite order
};

// The first for a name is the one that is written.
std::span<const Encoding> encodings();

}  // namespace surefold::spirv
