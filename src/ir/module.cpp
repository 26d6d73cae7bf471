#include "ir/module.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace surefold::ir {

std::vector<Type> Function::operand_types(ValueId id) const {
  std::vector<Type> types;
  types.reserve(values[id].count);
  for (const ValueId operand : operands(id)) types.push_back(values[operand].type);
  return types;
}

ValueId Function::add(Instruction instruction, std::span<const ValueId> inputs) {
  instruction.first = links.size();
  instruction.count = inputs.size();
  links.insert(links.end(), inputs.begin(), inputs.end());
  values.push_back(instruction);
  return values.size() - 1;
}

ValueId Function::add_constant(Type type, std::span<const Wide> bits) {
  constants.push_back(values.size());
  values.push_back({Kind::Constant, type, static_cast<std::uint32_t>(lane_bits.size())});
  lane_bits.insert(lane_bits.end(), bits.begin(), bits.end());
  return constants.back();
}

void Function::redirect(std::span<const ValueId> successors) {
  for (ValueId& operand : links) operand = successors[operand];
}

runtime::DominatorTree Function::dominator_tree() const {
  runtime::DominatorTree::Edges successors;
  successors.reserve(blocks.size());
  for (const Block& block : blocks) {
    const std::span<const BlockId> next = targets(block.code.back());
    successors.emplace_back(next.begin(), next.end());
  }
  return runtime::DominatorTree(successors);
}

std::vector<ValueId> Function::operations() const {
  std::vector<ValueId> found;
  for (const Block& block : blocks) {
    std::ranges::copy_if(block.code, std::back_inserter(found),
                         [&](ValueId id) { return values[id].kind == Kind::Operation; });
  }
  return found;
}

const Function& Module::function(const std::string& name) const {
  const std::string wanted = name.starts_with('@') ? name : '@' + name;
  std::vector<std::string> known;
  for (const Function& each : functions) {
    if (known.emplace_back(text_of(each.name)) == wanted) return each;
  }
  throw InputError(fmt::format("{} has no function `{}`", source->path(), wanted),
                   did_you_mean(wanted, known));
}

}  // namespace surefold::ir
