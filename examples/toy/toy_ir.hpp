// A toy compiler's IR: one block of 32-bit arithmetic. It knows nothing of Surefold.
#pragma once

#include <cstdint>
#include <list>
#include <string>
#include <vector>

namespace toy {

struct Instruction;
using Program = std::list<Instruction>;
using Ref = Program::iterator;

struct Instruction {
  std::string opcode;  // "input", "number", "output", or an operation
  std::vector<Ref> operands;
  std::uint32_t number = 0;
};

inline std::string to_text(Ref value) {
  if (value->opcode == "number") return std::to_string(value->number);
  std::string text = value->opcode;
  for (const Ref& operand : value->operands) {
    text += (&operand == value->operands.data() ? "(" : ", ") + to_text(operand);
  }
  return value->operands.empty() ? text : text + ")";
}

}  // namespace toy
