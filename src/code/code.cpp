#include "code/code.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "support/type_names.hpp"

namespace surefold {

unsigned Code::add(CodeNode node) {
  const auto found = std::ranges::find(nodes, node);
  const auto number = static_cast<unsigned>(found - nodes.begin());
  if (found == nodes.end()) nodes.push_back(std::move(node));
  return number;
}

unsigned Code::add_input(unsigned number) {
  return add({CodeNode::Kind::Input, inputs[number].type, number});
}

unsigned Code::add_constant(Type type, Wide value) {
  return add({CodeNode::Kind::Constant, type, value & ones(type.width)});
}

unsigned Code::add_code(const Code& other, std::span<const unsigned> arguments) {
  std::vector<unsigned> placed;
  for (CodeNode node : other.nodes) {
    for (unsigned& operand : node.operands) operand = placed[operand];
    placed.push_back(node.kind == CodeNode::Kind::Input ? arguments[low_half(node.value)]
                                                        : add(std::move(node)));
  }
  return placed.back();
}

Code Code::ending_at(unsigned result) const {
  Code cone{inputs, {}};
  std::vector<std::optional<unsigned>> placed(nodes.size());
  const std::function<unsigned(unsigned)> place = [&](unsigned number) {
    if (!placed[number]) {
      CodeNode node = nodes[number];
      for (unsigned& operand : node.operands) operand = place(operand);
      placed[number] = cone.add(std::move(node));
    }
    return *placed[number];
  };
  place(result);
  return cone;
}

std::vector<Type> Code::operand_types(const CodeNode& node) const {
  std::vector<Type> types(node.operands.size());
  std::ranges::transform(node.operands, types.begin(), [&](unsigned i) { return nodes[i].type; });
  return types;
}

Code code_of(const RuleSet& rules, const Body& body, ExprId root, const Instance& instance,
             std::span<const std::optional<Wide>> constants) {
  TermArena arena;
  Semantics semantics(rules, arena, Choices::Body);
  Code code;
  std::vector<Value> inputs;
  for (const Input& input : body.inputs) {
    const Type type = instance[input.type];
    if (const auto constant = constants.empty() ? std::nullopt : constants[inputs.size()]) {
      inputs.push_back({type, {{arena.constant(type.width, *constant)}}});
    } else {
      code.inputs.push_back({input.name, type});
      inputs.push_back(semantics.input(type, false));
    }
  }
  BodyEvaluator evaluator(semantics, body, instance, inputs);
  std::vector<std::optional<unsigned>> placed(body.exprs.size());
  const std::function<unsigned(ExprId)> place = [&](ExprId id) {
    const Expr& expr = body.exprs[id];
    const Type type = instance[expr.type];
    if (type.is_vector())
      throw InputError(expr.span, fmt::format("this takes only scalars, not {}", type_name(type)));
    if (placed[id]) return *placed[id];
    if (expr.is_constant || expr.kind != ExprKind::Call) {
      if (const auto value = arena.constant_value(evaluator.value(id).lanes[0].bits)) {
        return code.add_constant(type, *value);
      }
    }
    if (expr.kind == ExprKind::Input) {
      return code.add_input(
          std::ranges::find(code.inputs, body.inputs[expr.index].name, &CodeInput::name) -
          code.inputs.begin());
    }
    if (expr.kind != ExprKind::Call)
      throw InputError(expr.span, "this has no value outside a rule");
    CodeNode node{CodeNode::Kind::Instruction, type, 0, expr.index, expr.flags};
    for (const ExprId operand : expr.operands) node.operands.push_back(place(operand));
    return placed[id].emplace(code.add(std::move(node)));
  };
  return code.ending_at(place(root));
}

Outcome meaning_of(Semantics& semantics, const Code& code, std::span<const Value> inputs) {
  TermArena& arena = semantics.arena();
  std::vector<Value> values;
  Outcome last;
  for (const CodeNode& node : code.nodes) {
    const TermId undefined = last.undefined;
    if (node.is_instruction()) {
      std::vector<Value> operands(node.operands.size());
      std::ranges::transform(node.operands, operands.begin(),
                             [&](unsigned i) { return values[i]; });
      last = semantics.apply(node.operation, operands, node.type, semantics.flag_term(node.flags));
    } else if (node.kind == CodeNode::Kind::Input) {
      last = {inputs[low_half(node.value)]};
    } else {
      last = {{node.type, {{arena.constant(node.type.width, node.value)}}}};
    }
    last.undefined = arena.either(undefined, last.undefined);
    if (&node != &code.nodes.back()) values.push_back(semantics.choose(last));
  }
  return last;
}

}  // namespace surefold
