// One line of Alive's format. Expressions are already over the `llvm` dialect's operations, and
// registers keep their `%`.
#pragma once

#include "lang/syntax.hpp"

namespace surefold {

// Well-formed, but about memory, calls or `undef`.
struct AliveUnsupported {
  std::string reason;
};

struct AliveInstruction {
  syntax::Name result;
  syntax::Expr value;
};

// Both throw an InputError or AliveUnsupported.
AliveInstruction read_alive_instruction(Span line);
syntax::Expr read_alive_precondition(Span line);

}  // namespace surefold
