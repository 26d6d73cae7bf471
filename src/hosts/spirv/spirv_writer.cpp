#include "hosts/spirv/spirv_writer.hpp"

#include <algorithm>
#include <spirv/unified1/spirv.hpp>

namespace surefold::spirv {
namespace {

bool is_uniform(const Operand& operand) {
  return operand.id == 0 &&
         std::ranges::count(operand.lanes, operand.lanes[0]) == operand.type.lanes;
}

}  // namespace

Id Writer::emit(std::uint32_t opcode, Id type, std::vector<std::uint32_t> operands) {
  return place_.preceding
      .emplace_back(Instruction{opcode, type, module_.new_id(type), std::move(operands)})
      .result;
}

// With no type, in whichever it has.
Id Writer::as(const Operand& operand, Id type) {
  if (operand.id == 0)
    return module_.constant(type != 0 ? type : module_.unsigned_type(operand.type), operand.lanes);
  return type == 0 || module_.type_id(operand.id) == type
             ? operand.id
             : emit(spv::OpBitcast, type, {operand.id});
}

Operand Writer::lane_of(const Operand& operand, std::uint32_t lane) {
  if (operand.id == 0) return {0, operand.type.element(), {operand.lanes[lane]}};
  const Id element = module_.element_type(module_.type_id(operand.id));
  return {emit(spv::OpCompositeExtract, element, {operand.id, lane}), operand.type.element(), {}};
}

// One offset and one length serve all lanes, so lanes that may differ are done one by one.
Id Writer::write_field(const Encoding& encoding, Id type, std::vector<Operand> operands) {
  const std::span<Operand> bounds = std::span(operands).last(2);
  const unsigned lanes = operands[0].type.lanes;
  std::vector<std::uint32_t> words;
  if (lanes > 1 && !std::ranges::all_of(bounds, is_uniform)) {
    for (std::uint32_t lane = 0; lane < lanes; ++lane) {
      std::vector<Operand> scalars;
      scalars.reserve(operands.size());
      for (const Operand& operand : operands) scalars.push_back(lane_of(operand, lane));
      words.push_back(write_field(encoding, module_.element_type(type), scalars));
    }
    return emit(spv::OpCompositeConstruct, type, words);
  }
  for (const Operand& base : std::span(operands).first(operands.size() - 2))
    words.push_back(as(base, type));
  for (const Operand& bound : bounds) words.push_back(as(lanes > 1 ? lane_of(bound, 0) : bound, 0));
  return emit(encoding.code, type, words);
}

Id Writer::write(const Encoding& encoding, Type type, std::vector<Operand> operands) {
  const bool needs_unsigned = encoding.typing == Typing::Unsigned ||
                              (encoding.set == Set::Core && encoding.code == spv::OpUConvert);
  const Id type_id = module_.type(place_.type) == type && !needs_unsigned
                         ? place_.type
                         : module_.unsigned_type(type);
  if (encoding.typing == Typing::Field ||
      (encoding.set == Set::Core && encoding.code == spv::OpBitReverse)) {
    module_.require_bit_instructions();
  }
  if (encoding.typing == Typing::Field) return write_field(encoding, type_id, std::move(operands));
  if (encoding.is_reversed) std::ranges::reverse(operands);

  const bool is_extended = encoding.set == Set::Glsl || encoding.set == Set::OpenCl;
  const bool is_strict = encoding.typing == Typing::Strict || encoding.typing == Typing::Unsigned;
  std::vector<std::uint32_t> words;
  if (is_extended) words = {module_.extended_set(), encoding.code};
  for (const Operand& operand : operands) {
    words.push_back(
        as(operand, operand.type == type && (is_strict || operand.id == 0) ? type_id : 0));
  }
  return emit(is_extended ? std::uint32_t{spv::OpExtInst} : encoding.code, type_id, words);
}

}  // namespace surefold::spirv
