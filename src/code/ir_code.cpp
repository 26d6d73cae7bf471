#include "code/ir_code.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "ir/literals.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

constexpr std::size_t kMostValues = 1'000;

bool is_type_evident(const Code& code, const CodeNode& user, unsigned constant) {
  return std::ranges::any_of(user.operands, [&](unsigned other) {
    return code.nodes[other].kind != CodeNode::Kind::Constant &&
           code.nodes[other].type == code.nodes[constant].type;
  });
}

}  // namespace

Code code_of_function(const ir::Function& function) {
  Code code;
  if (function.values.size() > kMostValues) {
    throw InputError(function.name, fmt::format("the search takes at most {} values", kMostValues));
  }
  std::vector<unsigned> node_of(function.values.size());
  const auto require = [&](bool holds, ir::ValueId id, const char* what) {
    if (!holds) throw InputError(function.span(id), fmt::format("the search takes {}", what));
  };
  for (ir::ValueId id = 0; id < function.values.size(); ++id) {
    const ir::Instruction& value = function.values[id];
    require(!value.type.is_vector(), id, "only scalars");
    if (value.kind == ir::Kind::Constant)
      node_of[id] = code.add_constant(value.type, function.lanes(id)[0]);
    if (value.kind != ir::Kind::Parameter) continue;
    code.inputs.push_back({std::string(text_of(function.span(id)).substr(1)), value.type});
    node_of[id] = code.add_input(id);
  }
  for (const ir::ValueId id : function.blocks.at(0).code) {
    const ir::Instruction& value = function.values[id];
    if (value.kind == ir::Kind::Return && value.count == 1)
      return code.ending_at(node_of[function.operands(id)[0]]);
    require(value.kind == ir::Kind::Operation, id, "one block of operations that returns a value");
    CodeNode node{CodeNode::Kind::Instruction, value.type, 0, value.index, value.flags};
    for (const ir::ValueId operand : function.operands(id))
      node.operands.push_back(node_of[operand]);
    node_of[id] = code.add(std::move(node));
  }
  throw std::logic_error("a block has no terminator");
}

std::string function_text(const RuleSet& rules, const Code& code, std::string_view name) {
  std::vector<std::string> parameters;
  parameters.reserve(code.inputs.size());
  for (const CodeInput& input : code.inputs)
    parameters.push_back(fmt::format("%{}: {}", input.name, type_name(input.type)));
  std::string text = fmt::format("func @{}({}) -> {} {{\nentry:\n", name,
                                 fmt::join(parameters, ", "), type_name(code.type()));

  std::vector<std::string> names;
  unsigned count = 0;
  for (const CodeNode& node : code.nodes) {
    if (!node.is_instruction()) {
      names.push_back(node.kind == CodeNode::Kind::Input
                          ? "%" + code.inputs[low_half(node.value)].name
                          : ir::lane_literal(node.value, node.type));
      continue;
    }
    while (std::ranges::count(code.inputs, std::to_string(count), &CodeInput::name) != 0) ++count;
    std::vector<std::string> operands(node.operands.size());
    std::ranges::transform(node.operands, operands.begin(), [&](unsigned i) {
      const bool needs_type =
          code.nodes[i].kind == CodeNode::Kind::Constant && !is_type_evident(code, node, i);
      return needs_type ? names[i] + "@" + type_name(code.nodes[i].type) : names[i];
    });
    const std::vector<std::string> flags = rules.names_of(node.flags);
    text += fmt::format("  {} = {}{} {} {}\n", names.emplace_back(fmt::format("%{}", count++)),
                        rules.operations[node.operation].name_at(node.type),
                        flags.empty() ? "" : fmt::format("[{}]", fmt::join(flags, ", ")),
                        type_name(node.type), fmt::join(operands, ", "));
  }
  return text + fmt::format("  ret {}\n}}\n", names.back());
}

}  // namespace surefold
