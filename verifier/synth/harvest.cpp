#include "synth/harvest.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

namespace surefold {
namespace {

constexpr std::size_t kLargestTree = 4;
constexpr std::size_t kMostInputs = 3;
constexpr std::size_t kMostOfOneShape = 3;

bool is_searchable(const ir::Function& function, ir::ValueId id) {
  const auto is_word = [&](ir::ValueId value) {
    const Type type = function.values[value].type;
    return type.kind == TypeKind::Int && !type.is_vector() && type.width <= 64;
  };
  return function.values[id].kind == ir::Kind::Operation && is_word(id) &&
         std::ranges::all_of(function.operands(id), is_word);
}

std::string key_of(const Code& code, bool with_constants) {
  std::string key;
  for (const CodeNode& node : code.nodes) {
    const bool is_hidden = node.kind == CodeNode::Kind::Constant && !with_constants;
    key += fmt::format("{} {} {} {}", static_cast<int>(node.kind), node.type.key(), node.operation,
                       is_hidden ? 0 : node.value);
    for (const unsigned operand : node.operands) key += fmt::format(" {}", operand);
    key += ';';
  }
  return key;
}

}  // namespace

void Harvest::add(const ir::Module& module) {
  operations_.resize(module.rules->operations.size());
  for (const ir::Function& function : module.functions) {
    std::vector<unsigned> uses(function.values.size());
    for (const ir::Block& block : function.blocks) {
      for (const ir::ValueId id : block.code) {
        for (const ir::ValueId operand : function.operands(id)) ++uses[operand];
      }
    }
    // Each of the frontier's values is either taken into the tree or left as an input for good.
    std::vector<ir::ValueId> members;
    const std::function<void(ir::ValueId, std::vector<ir::ValueId>)> take =
        [&](ir::ValueId id, std::vector<ir::ValueId> frontier) {
          members.push_back(id);
          if (members.size() > 1) add(*module.rules, function, members[0], members);
          for (const ir::ValueId operand : function.operands(id)) {
            if (uses[operand] == 1 && is_searchable(function, operand)) frontier.push_back(operand);
          }
          while (!frontier.empty() && members.size() < kLargestTree) {
            const ir::ValueId next = frontier.back();
            frontier.pop_back();
            take(next, frontier);
          }
          members.pop_back();
        };
    for (const ir::ValueId root : function.operations()) {
      if (!is_searchable(function, root)) continue;
      operations_[function.values[root].index] = true;
      take(root, {});
    }
  }
}

void Harvest::add(const RuleSet& rules, const ir::Function& function, ir::ValueId root,
                  std::span<const ir::ValueId> members) {
  Code code;
  std::vector<ir::ValueId> inputs;
  const auto rank = [&](ir::ValueId id) {
    return function.values[id].kind == ir::Kind::Constant ? 2
           : std::ranges::count(members, id) == 0         ? 1
                                                          : 0;
  };
  const std::function<unsigned(ir::ValueId)> place = [&](ir::ValueId id) {
    const ir::Instruction& value = function.values[id];
    if (value.kind == ir::Kind::Constant)
      return code.add_constant(value.type, function.lanes(id)[0]);
    if (std::ranges::count(members, id) == 0) {
      const auto number = static_cast<unsigned>(std::ranges::find(inputs, id) - inputs.begin());
      if (number == inputs.size()) {
        inputs.push_back(id);
        code.inputs.push_back({std::string(1, static_cast<char>('a' + number)), value.type});
      }
      return code.add_input(number);
    }
    std::vector<unsigned> operands(function.operands(id).begin(), function.operands(id).end());
    if (rules.operations[value.index].is_commutative && rank(operands[1]) < rank(operands[0]))
      std::swap(operands[0], operands[1]);
    for (unsigned& operand : operands) operand = place(operand);
    return code.add(
        {CodeNode::Kind::Instruction, value.type, 0, value.index, 0, std::move(operands)});
  };
  place(root);
  if (inputs.size() > kMostInputs) return;
  Counted& counted = by_shape_[key_of(code, false)][key_of(code, true)];
  if (counted.count++ == 0) counted.code = std::move(code);
}

std::vector<Code> Harvest::most_frequent(std::size_t count) const {
  std::vector<std::pair<std::size_t, const Code*>> weighted;
  for (const auto& [shape, instances] : by_shape_) {
    std::vector<const Counted*> ranked;
    std::size_t total = 0;
    for (const auto& [key, counted] : instances) total += ranked.emplace_back(&counted)->count;
    std::ranges::stable_sort(ranked, std::greater(), &Counted::count);
    for (std::size_t i = 0; i < std::min(ranked.size(), kMostOfOneShape); ++i) {
      weighted.emplace_back(i == 0 ? total : ranked[i]->count, &ranked[i]->code);
    }
  }
  std::ranges::stable_sort(weighted, std::greater(), [](const auto& entry) { return entry.first; });
  std::vector<Code> codes;
  for (std::size_t i = 0; i < std::min(count, weighted.size()); ++i)
    codes.push_back(*weighted[i].second);
  return codes;
}

}  // namespace surefold
