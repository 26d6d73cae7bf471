#include "lang/elaborate_definition.hpp"

#include <algorithm>
#include <cctype>

#include "lang/body_builder.hpp"
#include "lang/finish.hpp"

namespace surefold {
namespace {

// The parameters' types, then the result's.
std::vector<TypeRef> read_signature(const syntax::Definition& written, BodyBuilder& builder,
                                    Frame& frame, Operation& operation) {
  Typing& typing = builder.typing;
  typing.declare(written.type_variables, frame.types);
  std::vector<TypeRef> signature;
  const auto declare = [&](const syntax::Name& name) {
    const WrittenType declared = typing.resolve(name.text, name.span, frame.types);
    if (!declared.has_lanes) typing.require_lanes(declared.type, Domain::only(1), name.span);
    operation.is_lanewise &= !declared.has_lanes;
    builder.declared_types.emplace_back(name.text, declared);
    return signature.emplace_back(declared.type);
  };
  for (const syntax::Parameter& parameter : written.parameters) {
    builder.add_input(parameter.name.text, parameter.name.span, declare(parameter.type),
                      parameter.is_constant, frame);
  }
  declare(written.result);
  return signature;
}

void read_edges(const syntax::Definition& written, TypeRef result, BodyBuilder& builder,
                Frame& frame, Operation& operation) {
  frame.lets.emplace_back(
      "result", builder.add({.kind = ExprKind::Result, .type = result, .span = written.name.span}));
  for (const syntax::Edge& each : written.edges) {
    Edge edge{each.kind};
    if (!each.flag.text.empty()) edge.flag = builder.definitions().declare_flag(each.flag);
    operation.flags |= edge.flag;
    if (!each.condition) continue;
    edge.condition = builder.build_boolean(*each.condition, frame);
    if (each.alternative) {
      edge.alternative = builder.build(*each.alternative, frame);
      builder.typing.same(builder.type_of(edge.alternative), result, each.alternative->span);
    }
    operation.edges.push_back(edge);
  }
}

// A call knows only the types of the signature, which has the first slots.
void check_settled(const Operation& operation) {
  const Body& body = operation.body;
  TypeRef last = body.exprs[operation.result].type;
  for (const Input& input : body.inputs) {
    last = {std::max(last.element, input.type.element), std::max(last.lanes, input.type.lanes)};
  }
  for (const Expr& expr : body.exprs) {
    for (const TypeRef type : {expr.type, expr.measured}) {
      const ElementSlot& element = body.element_slots[type.element];
      if ((type.element > last.element && (element.any_integer || element.listed.size() > 1)) ||
          (type.lanes > last.lanes && body.lane_slots[type.lanes].listed.size() > 1)) {
        reject_open_type(expr);
      }
    }
  }
}

}  // namespace

std::optional<Operation> elaborate_definition(const syntax::Definition& written, const Unit& unit,
                                              Definitions& definitions) {
  Operation operation{.name = written.name.text,
                      .span = written.name.span,
                      .is_instruction = written.is_instruction,
                      .is_commutative = written.is_commutative,
                      .is_sized = written.is_sized};
  BodyBuilder builder(definitions, syntax::Origin::Native);
  builder.place = written.is_instruction ? Place::Operation : Place::Def;
  Frame frame{&unit};
  const std::vector<TypeRef> signature = read_signature(written, builder, frame, operation);
  operation.result = builder.build(written.body, frame);
  builder.typing.same(builder.type_of(operation.result), signature.back(), written.body.span);
  read_edges(written, signature.back(), builder, frame, operation);
  if (written.requirement) builder.require(*written.requirement, frame);
  if (builder.has_predicates) return std::nullopt;

  builder.typing.settle_lanes(builder.body.exprs, signature);
  builder.settle_literals();
  Body& body = operation.body = std::move(builder.body);
  std::vector<ExprId*> roots = {&operation.result};
  for (Edge& edge : operation.edges)
    roots.insert(roots.end(), {&edge.condition, &edge.alternative});
  drop_unused(body, roots);
  assign_slots(body, builder.typing, signature);
  check_settled(operation);
  operation.is_approximate = written.is_approximate;
  if (written.is_sized && std::isdigit(operation.name.back()) != 0) {
    throw InputError(operation.span, "the name of a sized operation does not end in a digit");
  }
  if (written.is_commutative &&
      (body.inputs.size() < 2 || body.inputs[0].type != body.inputs[1].type)) {
    throw InputError(operation.span,
                     "a commutative operation starts with two operands of one type");
  }
  return operation;
}

}  // namespace surefold
