#include "code/llvm_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "code/llvm_spellings.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

// These intrinsics take their one flag as a last argument.
bool has_flag_argument(std::string_view spelling) {
  return spelling == "@abs" || spelling == "@ctlz" || spelling == "@cttz";
}

bool is_cast(std::string_view spelling) {
  return spelling.ends_with("ext") || spelling == "trunc" || spelling == "bitcast" ||
         spelling.ends_with("tofp") || spelling.starts_with("fpto");
}

std::string llvm_type(Type type) {
  if (type.kind != TypeKind::Float) return fmt::format("i{}", type.width);
  return type.width == 16 ? "half" : type.width == 32 ? "float" : "double";
}

std::string llvm_constant(const CodeNode& node) {
  const unsigned width = node.type.width;
  if (node.type.kind == TypeKind::Float) {
    return fmt::format("bitcast (i{} {} to {})", width, node.value, llvm_type(node.type));
  }
  if (width == 1) return node.value != 0 ? "true" : "false";
  return sign_of(node.value, width) ? fmt::format("-{}", -node.value & ones(width))
                                    : fmt::format("{}", node.value);
}

std::string llvm_instruction(const RuleSet& rules, const Code& code, const CodeNode& node,
                             std::span<const std::string> names,
                             std::set<std::string>& declarations) {
  const std::string& name = rules.operations[node.operation].name;
  const std::string type = llvm_type(node.type);
  std::string flags;
  for (const std::string& flag : rules.names_of(node.flags)) flags += flag + " ";
  std::vector<std::string> types;
  std::vector<std::string> typed;
  for (const unsigned operand : node.operands) {
    typed.push_back(types.emplace_back(llvm_type(code.nodes[operand].type)) + " " + names[operand]);
  }
  if (name == "inot") return fmt::format("xor {}, -1", typed[0]);
  if (name == "ineg") return fmt::format("sub {}{} 0, {}", flags, type, names[node.operands[0]]);

  const auto* entry =
      std::ranges::find(kLlvmSpellings, name, [](const auto& each) { return each.first; });
  if (entry == kLlvmSpellings.end())
    throw InputError(fmt::format("`{}` is no one instruction of LLVM", name));
  const std::string_view spelling = entry->second;
  if (spelling.starts_with('@')) {
    if (has_flag_argument(spelling)) {
      typed.push_back(types.emplace_back("i1") +
                      (std::exchange(flags, "").empty() ? " false" : " true"));
    }
    const std::string callee = fmt::format("{} @llvm.{}.{}", type, spelling.substr(1),
                                           node.type.width == 1 ? "i1" : type_name(node.type));
    declarations.insert(fmt::format("declare {}({})\n", callee, fmt::join(types, ", ")));
    return fmt::format("call {}{}({})", flags, callee, fmt::join(typed, ", "));
  }
  if (is_cast(spelling)) return fmt::format("{} {}{} to {}", spelling, flags, typed[0], type);
  if (typed.size() == 2) typed[1] = names[node.operands[1]];
  const std::string_view opcode = spelling.substr(0, spelling.find(' '));
  const std::string_view predicate = spelling.substr(std::min(spelling.size(), opcode.size() + 1));
  return fmt::format("{} {}{}{}{}", opcode, flags, predicate, predicate.empty() ? "" : " ",
                     fmt::join(typed, ", "));
}

}  // namespace

std::string llvm_function_text(const RuleSet& rules, const Code& code, std::string_view name,
                               std::set<std::string>& declarations) {
  std::vector<std::string> parameters(code.inputs.size());
  std::ranges::transform(code.inputs, parameters.begin(), [](const CodeInput& input) {
    return llvm_type(input.type) + " %" + input.name;
  });
  std::string text = fmt::format("define {} @{}({}) {{\n", llvm_type(code.type()), name,
                                 fmt::join(parameters, ", "));
  std::vector<std::string> names;
  for (const CodeNode& node : code.nodes) {
    if (node.is_instruction())
      text += fmt::format("  %.{} = {}\n", names.size(),
                          llvm_instruction(rules, code, node, names, declarations));
    names.push_back(node.is_instruction() ? fmt::format("%.{}", names.size())
                    : node.kind == CodeNode::Kind::Input
                        ? "%" + code.inputs[low_half(node.value)].name
                        : llvm_constant(node));
  }
  return text + fmt::format("  ret {} {}\n}}\n", llvm_type(code.type()), names.back());
}

}  // namespace surefold
