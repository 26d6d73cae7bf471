// The calls that no `op` or `def` defines.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "lang/body_builder.hpp"
#include "term/primitive_info.hpp"

namespace surefold {
namespace {

struct Builtin {
  ExprKind kind;
  Primitive primitive = Primitive::Input;
};

const std::map<std::string, Builtin, std::less<>>& builtins() {
  static const auto all = [] {
    std::map<std::string, Builtin, std::less<>> table = {
        {"width", {ExprKind::Width}},
        {"lanes", {ExprKind::LaneCount}},
        {"is_poison", {ExprKind::IsPoison}},
        {"prim.splat", {ExprKind::Splat}},
        {"prim.lane_index", {ExprKind::LaneIndex}},
        {"prim.gather", {ExprKind::Gather}},
        {"prim.bitcast", {ExprKind::Bitcast}},
        {"prim.function", {ExprKind::Uninterpreted}},
        {"one_use", {ExprKind::OneUse}},
        {"is_const", {ExprKind::IsConst}},
        {"used_by", {ExprKind::UsedBy}},
        {"only_used_by", {ExprKind::OnlyUsedBy}},
        {"made_by", {ExprKind::MadeBy}},
        {"demanded", {ExprKind::Demanded}},
    };
    for (const PrimitiveInfo& primitive : all_primitives()) {
      if (primitive.shape == PrimitiveShape::Leaf) continue;
      std::string name = "prim.";
      for (const char letter : primitive.name) name += static_cast<char>(std::tolower(letter));
      table[name] = {ExprKind::Primitive, primitive.primitive};
    }
    return table;
  }();
  return all;
}

Expr measurement(BodyBuilder& builder, ExprKind kind, const syntax::Expr& call, Frame& frame) {
  check_arity(call, 1);
  const syntax::Expr& operand = call.operands[0];
  const bool names_type = operand.form == syntax::Form::Name && !find_value(operand.text, frame);
  const std::optional<WrittenType> type =
      names_type ? builder.typing.find(operand.text, frame.types) : std::nullopt;
  const TypeRef measured = type ? type->type : builder.type_of(builder.build(operand, frame));
  return {.kind = kind,
          .type = builder.typing.fresh(builder.typing.bits()),
          .measured = measured,
          .is_constant = true};
}

// Primitives see bits, so they take floats and integers alike.
TypeRef primitive_type(BodyBuilder& builder, const PrimitiveInfo& primitive,
                       const syntax::Expr& call, std::span<const ExprId> operands) {
  Typing& typing = builder.typing;
  const TypeRef last = builder.type_of(operands.back());
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const TypeRef type = builder.type_of(operands[i]);
    const Span span = call.operands[i].span;
    typing.same_lanes(type, last, span);
    if (i == 0 && primitive.shape == PrimitiveShape::Select) {
      typing.require_element(type, Domain::only(1), span);
    } else {
      typing.same_element(type, last, span);
    }
  }
  if (primitive.shape == PrimitiveShape::Compare) return {typing.boolean().element, last.lanes};
  if (primitive.shape == PrimitiveShape::Convert)
    return {typing.fresh(typing.any()).element, last.lanes};
  return last;
}

TypeRef gather_type(BodyBuilder& builder, const syntax::Expr& call,
                    std::span<const ExprId> operands) {
  const TypeRef source = builder.type_of(operands.front());
  for (const ExprId operand : operands.first(operands.size() - 1)) {
    builder.typing.same_element(builder.type_of(operand), source, call.span);
  }
  builder.typing.require_element(builder.type_of(operands.back()), builder.typing.bits(),
                                 call.span);
  return {source.element, builder.type_of(operands.back()).lanes};
}

// `prim.function(name, a, ...)` has the type of `a`.
Expr uninterpreted(BodyBuilder& builder, const syntax::Expr& call, Frame& frame) {
  check_arity(call, std::max<std::size_t>(call.operands.size(), 2));
  Expr expr{.kind = ExprKind::Uninterpreted, .name = call.operands[0].text};
  for (const syntax::Expr& operand : std::span(call.operands).subspan(1)) {
    expr.operands.push_back(builder.build(operand, frame));
    expr.type = builder.type_of(expr.operands[0]);
    builder.typing.same_lanes(builder.type_of(expr.operands.back()), expr.type, operand.span);
  }
  return expr;
}

Expr primitive(BodyBuilder& builder, Builtin builtin, const syntax::Expr& call, Frame& frame) {
  if (builder.place != Place::Operation && builder.place != Place::Def) {
    throw InputError(call.span,
                     fmt::format("`{}` is only for the definitions of operations", call.text));
  }
  if (builtin.kind == ExprKind::Uninterpreted) return uninterpreted(builder, call, frame);
  check_arity(call, builtin.kind == ExprKind::Primitive   ? info(builtin.primitive).arity
                    : builtin.kind == ExprKind::LaneIndex ? 0
                    : builtin.kind == ExprKind::Gather
                        ? std::max<std::size_t>(call.operands.size(), 2)
                        : 1);
  Typing& typing = builder.typing;
  Expr expr{.kind = builtin.kind, .operands = builder.build_operands(call, frame)};
  switch (builtin.kind) {
    case ExprKind::Primitive:
      expr.index = static_cast<std::uint32_t>(builtin.primitive);
      expr.type = primitive_type(builder, info(builtin.primitive), call, expr.operands);
      expr.is_constant = builder.is_folded(expr.operands);
      break;
    case ExprKind::IsPoison:
      expr.type = {typing.boolean().element, builder.type_of(expr.operands[0]).lanes};
      break;
    case ExprKind::Splat:
      typing.require_lanes(builder.type_of(expr.operands[0]), Domain::only(1), call.span);
      expr.type = {builder.type_of(expr.operands[0]).element, typing.boolean().lanes};
      break;
    case ExprKind::LaneIndex: expr.type = typing.fresh(typing.bits()); break;
    case ExprKind::Gather: expr.type = gather_type(builder, call, expr.operands); break;
    default: expr.type = typing.fresh(typing.any());
  }
  return expr;
}

OpId instruction_named(BodyBuilder& builder, const syntax::Expr& written, const Frame& frame) {
  if (written.form == syntax::Form::Name) {
    const Symbol& symbol =
        builder.definitions().resolve(written.text, written.span, *frame.unit, Meaning::Dialect);
    if (symbol.written->is_instruction) return symbol.id;
  }
  throw InputError(written.span, "expected the name of an `op`");
}

Expr predicate(BodyBuilder& builder, ExprKind kind, const syntax::Expr& call, Frame& frame) {
  if (builder.place != Place::Condition && builder.place != Place::Def) {
    throw InputError(call.span, fmt::format("`{}` is only for conditions", call.text),
                     "write it after `if`");
  }
  const bool names_operations = kind >= ExprKind::UsedBy && kind <= ExprKind::MadeBy;
  check_arity(call, names_operations ? std::max<std::size_t>(call.operands.size(), 2) : 1);
  builder.has_predicates = true;
  Expr expr{.kind = kind,
            .type = builder.typing.boolean(),
            .operands = {builder.build(call.operands[0], frame)}};
  for (const syntax::Expr& user : std::span(call.operands).subspan(1)) {
    expr.users.push_back(instruction_named(builder, user, frame));
  }
  return expr;
}

}  // namespace

bool is_builtin(std::string_view name) { return builtins().contains(name); }

std::vector<std::string> builtin_names() {
  std::vector<std::string> names;
  for (const auto& entry : builtins()) names.push_back(entry.first);
  return names;
}

std::optional<ExprId> build_builtin(BodyBuilder& builder, const syntax::Expr& call, Frame& frame) {
  const auto found = builtins().find(call.text);
  if (found == builtins().end()) return std::nullopt;
  if (!call.flags.empty() || !call.flags_from.empty()) {
    throw InputError(call.span, fmt::format("`{}` has no flags", call.text));
  }
  const ExprKind kind = found->second.kind;
  Expr expr = kind == ExprKind::Width || kind == ExprKind::LaneCount
                  ? measurement(builder, kind, call, frame)
              : kind >= ExprKind::OneUse ? predicate(builder, kind, call, frame)
                                         : primitive(builder, found->second, call, frame);
  expr.span = call.span;
  return builder.add(std::move(expr));
}

}  // namespace surefold
