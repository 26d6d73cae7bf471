#include "lang/guards.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace surefold {
namespace {

using syntax::Form;

std::optional<Guard::Kind> connective(const syntax::Expr& written) {
  if (written.written_as == nullptr || !written.written_as->takes_only_bool) return std::nullopt;
  const std::string_view spelling = written.written_as->spelling;
  return spelling == "!" ? Guard::Kind::Not : spelling == "&&" ? Guard::Kind::And : Guard::Kind::Or;
}

bool is_legality(const syntax::Expr& written) {
  return written.form == Form::Call && written.text == "legal" && written.operands.size() == 1;
}

std::uint32_t feature_named(const syntax::Expr& written, const GuardNames& names) {
  if (written.form != Form::Name) {
    throw InputError(written.span,
                     "`when` takes features, dialects and `legal(op@type)` with `!`, `&&` and `||`",
                     "a condition on values stands after `if`");
  }
  const std::vector<Feature>& features = names.rules.features;
  const auto found = std::ranges::find(features, written.text, &Feature::name);
  if (found != features.end()) return found - features.begin();
  std::vector<std::string> known(names.dialects.begin(), names.dialects.end());
  for (const Feature& feature : features) known.push_back(feature.name);
  std::string hint = did_you_mean(written.text, known);
  if (hint.empty()) hint = fmt::format("declare it with `feature {};`", written.text);
  throw InputError(written.span, fmt::format("unknown feature `{}`", written.text), hint);
}

// The types of `op@T`, where T is the result's type, or the operands' if the result has only one.
std::vector<TypeRef> implied_types(const Operation& operation, TypeRef given, Span span,
                                   Typing& typing) {
  const Body& body = operation.body;
  std::vector<TypeRef> signature = {body.exprs[operation.result].type};
  for (const Input& input : body.inputs) signature.push_back(input.type);
  const auto is_open = [&](TypeRef slots) {
    return Domain::of(body.element_slots[slots.element]).allowed.count() > 1;
  };
  const auto first_open = std::ranges::find_if(signature, is_open);
  const TypeRef meant = first_open == signature.end() ? signature.front() : *first_open;
  for (TypeRef& slots : signature) {
    const Domain lanes = Domain::of(body.lane_slots[slots.lanes]);
    if ((is_open(slots) && slots.element != meant.element) ||
        (lanes.allowed.count() > 1 && slots.lanes != meant.lanes)) {
      throw InputError(span, fmt::format("`legal` needs the operand types of `{}`", operation.name),
                       "write them as in `legal(zext@i32(i8))`");
    }
    const TypeRef fixed = typing.fresh(Domain::of(body.element_slots[slots.element]), lanes);
    slots = {slots.element == meant.element ? given.element : fixed.element,
             slots.lanes == meant.lanes ? given.lanes : fixed.lanes};
  }
  return signature;
}

Guard legality(const syntax::Expr& asked, BodyBuilder& builder, Frame& frame) {
  if ((asked.form != Form::Name && asked.form != Form::Call) || asked.type.empty()) {
    throw InputError(asked.span, "`legal` takes an operation with its type",
                     "write it as in `legal(clz@T)` or `legal(zext@i32(i8))`");
  }
  const Symbol& symbol =
      builder.definitions().resolve(asked.text, asked.span, *frame.unit, Meaning::Dialect);
  if (!symbol.written->is_instruction) {
    throw InputError(asked.span,
                     fmt::format("`{}` is a `def`, and never an instruction", asked.text));
  }
  Guard guard{.kind = Guard::Kind::Legal, .index = symbol.id};
  const TypeRef given = builder.type_named(asked.type, asked.span, frame).type;
  if (asked.form == Form::Name) {
    guard.types =
        implied_types(builder.definitions().operation(symbol), given, asked.span, builder.typing);
    return guard;
  }
  check_arity(asked, symbol.written->parameters.size());
  guard.types = {given};
  for (const syntax::Expr& operand : asked.operands) {
    guard.types.push_back(builder.type_named(operand.text, operand.span, frame).type);
  }
  return guard;
}

// Leaves out the parts that the dialect settles, none of which decides the whole.
Guard combine(Guard::Kind kind, std::span<const syntax::Expr* const> parts, const GuardNames& names,
              BodyBuilder& builder, Frame& frame) {
  Guard whole{kind};
  for (const syntax::Expr* part : parts) {
    if (settled_by_dialect(*part, names).has_value()) continue;
    if (const std::optional<Guard::Kind> inner = connective(*part)) {
      std::vector<const syntax::Expr*> operands;
      for (const syntax::Expr& operand : part->operands) operands.push_back(&operand);
      whole.operands.push_back(combine(*inner, operands, names, builder, frame));
    } else if (is_legality(*part)) {
      whole.operands.push_back(legality(part->operands[0], builder, frame));
    } else {
      whole.operands.push_back(
          {.kind = Guard::Kind::Feature, .index = feature_named(*part, names)});
    }
  }
  if (whole.operands.empty()) return {};
  if (whole.operands.size() == 1 && kind != Guard::Kind::Not) return std::move(whole.operands[0]);
  return whole;
}

}  // namespace

std::optional<bool> settled_by_dialect(const syntax::Expr& written, const GuardNames& names) {
  if (written.form == Form::Boolean) return written.literal.magnitude != 0;
  if (written.form == Form::Name &&
      std::ranges::find(names.dialects, written.text) != names.dialects.end()) {
    return written.text == names.rules.dialect;
  }
  const std::optional<Guard::Kind> kind = connective(written);
  if (!kind) return std::nullopt;
  const std::optional<bool> left = settled_by_dialect(written.operands[0], names);
  if (kind == Guard::Kind::Not) return left ? std::optional(!*left) : std::nullopt;
  const std::optional<bool> right = settled_by_dialect(written.operands[1], names);
  const bool deciding = kind == Guard::Kind::Or;
  if (left == deciding || right == deciding) return deciding;
  return left && right ? left : std::nullopt;
}

void check_feature_names(const syntax::Expr& written, const GuardNames& names) {
  if (connective(written)) {
    for (const syntax::Expr& operand : written.operands) check_feature_names(operand, names);
  } else if (!is_legality(written) && !settled_by_dialect(written, names).has_value()) {
    feature_named(written, names);
  }
}

Guard elaborate_guard(std::span<const syntax::Expr* const> clauses, const GuardNames& names,
                      BodyBuilder& builder, Frame& frame) {
  return combine(Guard::Kind::And, clauses, names, builder, frame);
}

}  // namespace surefold
