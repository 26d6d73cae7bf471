// The types that literals take from their places, which the reader and the printer must agree on.
#pragma once

#include <span>
#include <vector>

#include "ir/module.hpp"
#include "runtime/interner.hpp"

namespace surefold::ir {

// An operand whose element type is not yet known; `lanes` is 1 unless it is written as a list.
constexpr Type open_type(unsigned lanes) { return Type{}.with_lanes(lanes); }
constexpr bool is_open(Type type) { return type.kind == TypeKind::Void; }

class Typing {
 public:
  explicit Typing(const Module& module) : module_(module) {}

  // Closes the open operand types. Where nothing else decides, a literal is an `i32`.
  void infer(const Function& function, const Instruction& instruction, std::span<Type> operands);
  bool admits(OpId op, Type result, std::span<const Type> operands);

 private:
  struct Answer {
    std::vector<Type> operands;
    bool is_admitted = false;
  };

  const Answer& answer(OpId op, Type result, std::span<const Type> operands);

  const Module& module_;
  runtime::Interner questions_;
  std::vector<Answer> answers_;
};

}  // namespace surefold::ir
