// A SPIR-V module as a list of instructions, with its integer types and constants.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "runtime/type.hpp"
#include "runtime/word.hpp"

namespace surefold::spirv {

using Id = std::uint32_t;

struct Instruction {
  std::uint32_t opcode = 0;
  Id type = 0;
  Id result = 0;
  std::vector<std::uint32_t> operands;
  std::vector<std::uint16_t> id_operands;  // which of them are ids
  bool is_erased = false;
  std::vector<Instruction> preceding;  // new instructions that go before it
};

class Module {
 public:
  // Validates it, and takes its local variables into SSA form. Throws an InputError.
  Module(const std::string& path, const std::string& bytes);
  // Validates the result too.
  std::string bytes() const;

  bool has_capability(std::uint32_t capability) const { return capabilities_.contains(capability); }
  bool is_shader() const;
  bool has_bit_instructions() const;
  // Declares their capability and extension, unless the module has a right to them already.
  void require_bit_instructions();

  Id new_id(Id type);
  Id type_id(Id value) const { return type_ids_[value]; }
  // Void unless it is an integer or a boolean, or a vector of them.
  Type type(Id type_id) const;
  bool is_decorated(Id value) const { return decorated_.contains(value); }
  bool is_undefined(Id value) const { return undefined_.contains(value); }
  // The lanes of a constant, or null.
  const std::vector<Wide>* constant(Id value) const;

  // These declare what the module lacks.
  Id unsigned_type(Type wanted);
  Id element_type(Id type_id) const;
  Id constant(Id type_id, const std::vector<Wide>& lanes);
  // GLSL.std.450 for a shader, and OpenCL.std for a kernel.
  Id extended_set();
  bool is_extended_set(Id id) const { return id == extended_set_; }

  // Gives every use of a value to another.
  void rename(Id value, Id successor) { successors_[value] = successor; }

  std::vector<Instruction> code;

 private:
  struct Declared {
    Type type;
    Id element = 0;
    bool is_signed = false;
  };

  void note(const Instruction& instruction);
  void note_constant(const Instruction& instruction);
  Id declare(Instruction instruction);
  void insert_before_first(bool (*is_place)(std::uint32_t opcode), Instruction instruction);
  void write(const Instruction& instruction, const std::set<Id>& erased,
             std::vector<std::uint32_t>& words) const;

  std::string path_;
  std::vector<std::uint32_t> header_;
  std::set<std::uint32_t> capabilities_;
  bool has_bit_extension_ = false;
  Id extended_set_ = 0;
  std::size_t first_function_ = 0;
  std::vector<Id> type_ids_;
  std::unordered_map<Id, Declared> types_;
  std::map<Type, Id> unsigned_types_;
  std::unordered_map<Id, std::vector<Wide>> constants_;
  std::map<std::pair<Id, std::vector<Wide>>, Id> constant_ids_;
  std::set<Id> decorated_;
  std::set<Id> undefined_;
  std::unordered_map<Id, Id> successors_;
};

}  // namespace surefold::spirv
