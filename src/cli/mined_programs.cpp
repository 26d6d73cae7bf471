#include "cli/mined_programs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "code/sketch.hpp"
#include "ir/reader.hpp"
#include "support/files.hpp"

#ifdef SUREFOLD_HAS_SPIRV
#include <spirv/unified1/spirv.hpp>

#include "hosts/spirv/spirv_module.hpp"
#include "hosts/spirv/spirv_operations.hpp"
#endif

namespace surefold {
namespace {

#ifdef SUREFOLD_HAS_SPIRV
bool add_operation(Sketch& sketch, const spirv::Module& module,
                   const spirv::Instruction& instruction) {
  const bool is_extended =
      instruction.opcode == spv::OpExtInst && module.is_extended_set(instruction.operands[0]);
  const spirv::Set extended = module.is_shader() ? spirv::Set::Glsl : spirv::Set::OpenCl;
  for (const spirv::Encoding& encoding : spirv::encodings()) {
    const bool is_core = encoding.set == spirv::Set::Core || encoding.set == spirv::Set::Logical;
    if (is_extended ? encoding.set != extended || encoding.code != instruction.operands[1]
                    : !is_core || encoding.code != instruction.opcode) {
      continue;
    }
    std::vector<Sketch::Operand> operands;
    for (const spirv::Id id : std::span(instruction.operands).subspan(is_extended ? 2 : 0)) {
      const std::vector<Wide>* constant = module.constant(id);
      operands.push_back({module.type(module.type_id(id)),
                          constant != nullptr ? "" : std::to_string(id),
                          constant != nullptr ? constant->at(0) : 0});
    }
    if (encoding.is_reversed) std::ranges::reverse(operands);
    if (sketch.add(std::to_string(instruction.result), encoding.name, module.type(instruction.type),
                   operands))
      return true;
  }
  return false;
}

std::string sketch_spirv(const RuleSet& rules, const std::string& path) {
  const spirv::Module module(path, read_file(path));
  Sketch sketch(rules);
  for (const spirv::Instruction& instruction : module.code) {
    if (instruction.opcode == spv::OpFunction || instruction.opcode == spv::OpFunctionEnd)
      sketch.end_function();
    if (add_operation(sketch, module, instruction)) continue;
    for (const unsigned place : instruction.id_operands)
      sketch.note_other_use(std::to_string(instruction.operands[place]));
  }
  return sketch.text();
}
#else
std::string sketch_spirv(const RuleSet&, const std::string&) {
  throw InputError("this build has no SPIR-V support", "install SPIRV-Tools and build again");
}
#endif

}  // namespace

std::string dialect_of_program(const std::string& path, const std::string& fallback) {
  if (path.ends_with(".ll")) return "llvm";
  if (path.ends_with(".spv")) return "spirv";
  if (!path.ends_with(".sir")) {
    throw InputError(fmt::format("`{}` is not a .sir, .ll or .spv file", path),
                     path.ends_with(".bc") ? "turn bitcode into text with llvm-dis" : "");
  }
  const std::string named = ir::named_dialect(*read_source(path));
  return !named.empty() ? named : fallback.empty() ? "core" : fallback;
}

Source read_program(const std::string& path, const RuleSet& rules) {
  if (path.ends_with(".sir")) return read_source(path);
  return std::make_shared<const SourceFile>(
      path, path.ends_with(".ll") ? sketch_llvm(rules, read_source(path)->text())
                                  : sketch_spirv(rules, path));
}

}  // namespace surefold
