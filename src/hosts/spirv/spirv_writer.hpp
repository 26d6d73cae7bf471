// Writes new instructions before an old one, with the casts that SPIR-V's signed types call for.
#pragma once

#include <span>
#include <vector>

#include "hosts/spirv/spirv_module.hpp"
#include "hosts/spirv/spirv_operations.hpp"

namespace surefold::spirv {

// A value, or a constant that is not declared until its type is known.
struct Operand {
  Id id = 0;
  Type type;
  std::vector<Wide> lanes;
};

class Writer {
 public:
  Writer(Module& module, Instruction& place) : module_(module), place_(place) {}

  Id write(const Encoding& encoding, Type type, std::vector<Operand> operands);

 private:
  Id emit(std::uint32_t opcode, Id type, std::vector<std::uint32_t> operands);
  Id as(const Operand& operand, Id type);
  Operand lane_of(const Operand& operand, std::uint32_t lane);
  Id write_field(const Encoding& encoding, Id type, std::vector<Operand> operands);

  Module& module_;
  Instruction& place_;
};

}  // namespace surefold::spirv
