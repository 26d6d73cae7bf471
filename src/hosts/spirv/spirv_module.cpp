#include "hosts/spirv/spirv_module.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <spirv-tools/optimizer.hpp>
#include <spirv/unified1/spirv.hpp>

#include "support/diagnostics.hpp"

namespace surefold::spirv {
namespace {

using Words = std::vector<std::uint32_t>;

// It takes every earlier version too, and the output keeps the input's.
constexpr spv_target_env kEnvironment = SPV_ENV_UNIVERSAL_1_6;
constexpr std::size_t kHeaderWords = 5;
constexpr std::size_t kBoundWord = 3;

Words string_words(std::string_view text) {
  Words words(text.size() / 4 + 1);
  std::memcpy(words.data(), text.data(), text.size());
  return words;
}

spvtools::MessageConsumer keep_first(std::string& kept) {
  return [&kept](spv_message_level_t, const char*, const spv_position_t&, const char* message) {
    if (kept.empty()) kept = message;
  };
}

// What is wrong with a module, or nothing.
std::string fault_in(const Words& words) {
  std::string fault;
  spvtools::SpirvTools tools(kEnvironment);
  tools.SetMessageConsumer(keep_first(fault));
  spvtools::ValidatorOptions options;
  options.SetSkipBlockLayout(true);  // that depends on the device's features
  return tools.Validate(words.data(), words.size(), options) ? "" : fault + ' ';
}

spv_result_t add_instruction(void* code, const spv_parsed_instruction_t* parsed) {
  Instruction instruction{parsed->opcode, parsed->type_id, parsed->result_id};
  const unsigned first = 1 + (parsed->type_id != 0 ? 1 : 0) + (parsed->result_id != 0 ? 1 : 0);
  instruction.operands.assign(parsed->words + first, parsed->words + parsed->num_words);
  for (const spv_parsed_operand_t& operand : std::span(parsed->operands, parsed->num_operands)) {
    if (operand.type == SPV_OPERAND_TYPE_ID || operand.type == SPV_OPERAND_TYPE_SCOPE_ID ||
        operand.type == SPV_OPERAND_TYPE_MEMORY_SEMANTICS_ID) {
      instruction.id_operands.push_back(operand.offset - first);
    }
  }
  static_cast<std::vector<Instruction>*>(code)->push_back(std::move(instruction));
  return SPV_SUCCESS;
}

}  // namespace

Module::Module(const std::string& path, const std::string& bytes) : path_(path) {
  Words words(bytes.size() / 4);
  std::memcpy(words.data(), bytes.data(), words.size() * 4);
  std::string fault =
      bytes.size() % 4 != 0 || words.size() < kHeaderWords ? "it is cut short" : fault_in(words);
  if (!fault.empty())
    throw InputError(fmt::format("{} is not a valid SPIR-V module: {}", path, fault));

  spvtools::Optimizer to_ssa(kEnvironment);
  to_ssa.SetMessageConsumer(keep_first(fault));
  to_ssa.RegisterPass(spvtools::CreateSSARewritePass());
  spvtools::OptimizerOptions options;
  options.set_run_validator(false);
  Words ssa;
  const spvtools::Context context(kEnvironment);
  if (!to_ssa.Run(words.data(), words.size(), &ssa, options) ||
      spvBinaryParse(context.CContext(), &code, ssa.data(), ssa.size(), nullptr, add_instruction,
                     nullptr) != SPV_SUCCESS) {
    throw InputError(fmt::format("cannot take {} into SSA form: {}", path, fault));
  }
  header_.assign(ssa.begin(), ssa.begin() + kHeaderWords);
  type_ids_.resize(header_[kBoundWord]);
  for (const Instruction& instruction : code) note(instruction);
  first_function_ = std::ranges::find(code, spv::OpFunction, &Instruction::opcode) - code.begin();
}

void Module::note(const Instruction& instruction) {
  const Words& operands = instruction.operands;
  type_ids_[instruction.result] = instruction.type;
  Declared declared{{}, instruction.result};
  switch (instruction.opcode) {
    case spv::OpCapability: capabilities_.insert(operands[0]); return;
    case spv::OpExtension:
      has_bit_extension_ |= operands == string_words("SPV_KHR_bit_instructions");
      return;
    case spv::OpExtInstImport:
      if (operands == string_words(is_shader() ? "GLSL.std.450" : "OpenCL.std"))
        extended_set_ = instruction.result;
      return;
    case spv::OpDecorate:
    case spv::OpDecorateId:
    case spv::OpDecorateString:
    case spv::OpGroupDecorate:
      for (const std::uint16_t index : instruction.id_operands) decorated_.insert(operands[index]);
      return;
    case spv::OpUndef: undefined_.insert(instruction.result); return;
    case spv::OpTypeBool: declared.type = Type::boolean(); break;
    case spv::OpTypeInt:
      if (operands[0] % 8 != 0 || operands[0] > 64) return;
      declared = {Type::integer(operands[0]), instruction.result, operands[1] != 0};
      break;
    case spv::OpTypeVector:
      if (!types_.contains(operands[0]) || operands[1] > kMaxLanes) return;
      declared = types_[operands[0]];
      declared.type = declared.type.with_lanes(operands[1]);
      break;
    default: return note_constant(instruction);
  }
  types_[instruction.result] = declared;
  if (!declared.is_signed) unsigned_types_[declared.type] = instruction.result;
}

void Module::note_constant(const Instruction& instruction) {
  const Type held = type(instruction.type);
  if (held == Type{} || is_decorated(instruction.result)) return;
  const Words& operands = instruction.operands;
  std::vector<Wide> lanes;
  if (instruction.opcode == spv::OpConstantNull || instruction.opcode == spv::OpConstantFalse)
    lanes.resize(held.lanes);
  if (instruction.opcode == spv::OpConstantTrue) lanes = {1};
  if (instruction.opcode == spv::OpConstant)
    lanes = {(Wide{operands.back()} << 32 | operands[0]) & ones(held.width)};
  for (std::size_t i = 0; instruction.opcode == spv::OpConstantComposite && i < operands.size();
       ++i) {
    if (const std::vector<Wide>* lane = constant(operands[i])) lanes.push_back(lane->front());
  }
  if (lanes.size() != held.lanes) return;
  constant_ids_.try_emplace({instruction.type, lanes}, instruction.result);
  constants_[instruction.result] = std::move(lanes);
}

// The capabilities of the graphics stages imply Shader, and only Kernel is the other kind.
bool Module::is_shader() const {
  return has_capability(spv::CapabilityShader) || !has_capability(spv::CapabilityKernel);
}

bool Module::has_bit_instructions() const {
  return has_bit_extension_ || has_capability(spv::CapabilityBitInstructions);
}

void Module::insert_before_first(bool (*is_place)(std::uint32_t), Instruction instruction) {
  note(instruction);
  std::ranges::find_if(code, is_place, &Instruction::opcode)
      ->preceding.push_back(std::move(instruction));
}

void Module::require_bit_instructions() {
  if (is_shader()) return;
  if (!has_capability(spv::CapabilityBitInstructions)) {
    insert_before_first([](std::uint32_t) { return true; },
                        {spv::OpCapability, 0, 0, {spv::CapabilityBitInstructions}});
  }
  if (!has_bit_extension_) {
    Instruction& place = *std::ranges::find_if(
        code, [](const Instruction& at) { return at.opcode != spv::OpCapability; });
    place.preceding.insert(place.preceding.begin(),
                           {spv::OpExtension, 0, 0, string_words("SPV_KHR_bit_instructions")});
    has_bit_extension_ = true;
  }
}

Id Module::extended_set() {
  if (extended_set_ == 0) {
    insert_before_first([](std::uint32_t opcode) { return opcode == spv::OpMemoryModel; },
                        {spv::OpExtInstImport, 0, new_id(0),
                         string_words(is_shader() ? "GLSL.std.450" : "OpenCL.std")});
  }
  return extended_set_;
}

Id Module::new_id(Id type) {
  type_ids_.push_back(type);
  return header_[kBoundWord]++;
}

Type Module::type(Id type_id) const {
  const auto found = types_.find(type_id);
  return found == types_.end() ? Type{} : found->second.type;
}

Id Module::element_type(Id type_id) const { return types_.at(type_id).element; }

const std::vector<Wide>* Module::constant(Id value) const {
  const auto found = constants_.find(value);
  return found == constants_.end() ? nullptr : &found->second;
}

Id Module::declare(Instruction instruction) {
  instruction.result = new_id(instruction.type);
  note(instruction);
  return code[first_function_].preceding.emplace_back(std::move(instruction)).result;
}

Id Module::unsigned_type(Type wanted) {
  if (const auto found = unsigned_types_.find(wanted); found != unsigned_types_.end())
    return found->second;
  if (wanted.is_vector())
    return declare({spv::OpTypeVector, 0, 0, {unsigned_type(wanted.element()), wanted.lanes}});
  return wanted == Type::boolean() ? declare({spv::OpTypeBool})
                                   : declare({spv::OpTypeInt, 0, 0, {wanted.width, 0}});
}

Id Module::constant(Id type_id, const std::vector<Wide>& lanes) {
  if (const auto found = constant_ids_.find({type_id, lanes}); found != constant_ids_.end())
    return found->second;
  const Declared declared = types_.at(type_id);
  Words operands;
  if (declared.type.is_vector()) {
    for (const Wide lane : lanes) operands.push_back(constant(declared.element, {lane}));
    return declare({spv::OpConstantComposite, type_id, 0, operands});
  }
  if (declared.type == Type::boolean())
    return declare({lanes[0] != 0 ? spv::OpConstantTrue : spv::OpConstantFalse, type_id});
  const Wide bits = declared.is_signed ? sign_extend(lanes[0], declared.type.width) : lanes[0];
  for (unsigned bit = 0; bit < declared.type.width; bit += 32)
    operands.push_back(static_cast<std::uint32_t>(bits >> bit));
  return declare({spv::OpConstant, type_id, 0, operands});
}

void Module::write(const Instruction& instruction, const std::set<Id>& erased, Words& words) const {
  for (const Instruction& made : instruction.preceding) write(made, erased, words);
  if (instruction.is_erased ||
      (instruction.opcode == spv::OpName && erased.contains(instruction.operands[0])))
    return;
  const std::size_t start = words.size();
  words.push_back(instruction.opcode);
  if (instruction.type != 0) words.push_back(instruction.type);
  if (instruction.result != 0) words.push_back(instruction.result);
  const std::size_t first = words.size();
  words.insert(words.end(), instruction.operands.begin(), instruction.operands.end());
  for (const std::uint16_t index : instruction.id_operands) {
    const auto found = successors_.find(words[first + index]);
    if (found != successors_.end()) words[first + index] = found->second;
  }
  words[start] |= (words.size() - start) << spv::WordCountShift;
}

std::string Module::bytes() const {
  std::set<Id> erased;
  for (const Instruction& instruction : code) {
    if (instruction.is_erased) erased.insert(instruction.result);
  }
  Words words = header_;
  for (const Instruction& instruction : code) write(instruction, erased, words);
  if (const std::string fault = fault_in(words); !fault.empty()) {
    throw std::logic_error(fmt::format("the result for {} would be invalid: {}", path_, fault));
  }
  return {reinterpret_cast<const char*>(words.data()), words.size() * 4};
}

}  // namespace surefold::spirv
