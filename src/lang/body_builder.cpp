#include "lang/body_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include "support/text.hpp"

namespace surefold {
namespace {

using syntax::Form;

constexpr std::size_t kMostExpressions = 10'000;
constexpr std::size_t kMostTypeVariables = 60'000;
constexpr unsigned kDeepestBuild = 1'000;

[[noreturn]] void reject_size(Span span) {
  throw InputError(span, fmt::format("written out, this has more than {} parts", kMostExpressions));
}

[[noreturn]] void reject_value(std::string_view name, Span span, const Frame& frame) {
  std::vector<std::string> known;
  for (const auto& binding : frame.values) known.emplace_back(binding.first);
  for (const auto& binding : frame.lets) known.emplace_back(binding.first);
  std::string hint = did_you_mean(name, known);
  if (hint.empty() && !known.empty()) hint = fmt::format("known here: {}", fmt::join(known, ", "));
  throw InputError(span, fmt::format("unknown name `{}`", name), hint);
}

// The width that ends the name of a sized operation. Without one, as in NIR, it is any but 1.
Domain sizes_named(const std::string& name) {
  const std::string digits = name.substr(name.find_last_not_of("0123456789") + 1);
  return digits.empty() ? Domain::integers({}) : Domain::only(std::stoi(digits));
}

void name_value(std::string_view name, Span span, ExprId id, Frame& frame) {
  if (find_value(name, frame)) {
    throw InputError(span, fmt::format("the name `{}` is already taken", name));
  }
  frame.values.emplace_back(name, id);
}

}  // namespace

std::optional<ExprId> find_value(std::string_view name, const Frame& frame) {
  for (const Frame::Bindings* bindings : {&frame.lets, &frame.values}) {
    for (auto binding = bindings->rbegin(); binding != bindings->rend(); ++binding) {
      if (binding->first == name) return binding->second;
    }
  }
  return std::nullopt;
}

void check_arity(const syntax::Expr& call, std::size_t wanted) {
  if (call.operands.size() == wanted) return;
  throw InputError(call.span, fmt::format("`{}` takes {}, not {}", call.text,
                                          counted(wanted, "operand"), call.operands.size()));
}

BodyBuilder::BodyBuilder(Definitions& definitions, syntax::Origin origin)
    : typing(definitions.classes(), origin != syntax::Origin::Native),
      definitions_(definitions),
      origin_(origin) {
  body.exprs.reserve(32);
}

ExprId BodyBuilder::add(Expr expr) {
  if (body.exprs.size() == kMostExpressions) reject_size(expr.span);
  holds_only_literals_.push_back(expr.is_constant && expr.kind != ExprKind::Input &&
                                 std::ranges::all_of(expr.operands, [&](ExprId id) -> bool {
                                   return holds_only_literals_[id];
                                 }));
  body.exprs.push_back(std::move(expr));
  return static_cast<ExprId>(body.exprs.size() - 1);
}

ExprId BodyBuilder::add_input(const std::string& name, Span span, TypeRef type, bool is_constant,
                              Frame& frame) {
  const auto index = static_cast<std::uint32_t>(body.inputs.size());
  body.inputs.push_back({name, type, is_constant});
  const ExprId id = add({.kind = ExprKind::Input,
                         .type = type,
                         .index = index,
                         .is_constant = is_constant,
                         .span = span});
  name_value(name, span, id, frame);
  return id;
}

WrittenType BodyBuilder::type_named(const std::string& name, Span span, Frame& frame) {
  if (const std::optional<WrittenType> type = typing.find(name, frame.types)) return *type;
  if (const std::optional<ExprId> value = find_value(name, frame)) return {type_of(*value), true};
  return typing.resolve(name, span, frame.types);
}

ExprId BodyBuilder::build(const syntax::Expr& written, Frame& frame) {
  if (++definitions_.depth > kDeepestBuild) {
    throw InputError(written.span,
                     fmt::format("written out, this has more than {} levels", kDeepestBuild));
  }
  // A `def` that only passes its operand on adds no expression, but takes as long.
  if (typing.solver().size() > kMostTypeVariables) reject_size(written.span);
  const ExprId id = build_form(written, frame);
  if (!written.type.empty()) {
    typing.annotate(type_of(id), type_named(written.type, written.span, frame), written.span);
  }
  --definitions_.depth;
  return id;
}

ExprId BodyBuilder::build_boolean(const syntax::Expr& written, Frame& frame) {
  const ExprId id = build(written, frame);
  typing.require_element(type_of(id), Domain::only(1), written.span);
  return id;
}

void BodyBuilder::require(const syntax::Expr& written, Frame& frame) {
  const Place outer = std::exchange(place, Place::Def);
  const ExprId id = build_boolean(written, frame);
  place = outer;
  if (!holds_only_literals_[id]) {
    throw InputError(written.span, "`where` speaks of types alone", "use `width` and `lanes`");
  }
  body.requirements.push_back(id);
}

ExprId BodyBuilder::build_form(const syntax::Expr& written, Frame& frame) {
  switch (written.form) {
    case Form::Name: return build_name(written, frame);
    case Form::Number:
    case Form::Boolean: return build_literal(written);
    case Form::Call: return build_call(written, frame);
    case Form::Vector: return build_vector(written, frame);
    case Form::As: {
      const ExprId id = build(written.operands[0], frame);
      name_value(written.text, written.span, id, frame);
      if (body.exprs[id].name.empty()) body.exprs[id].name = written.text;
      return id;
    }
    case Form::Let: break;
  }
  const ExprId value = build(written.operands[0], frame);
  frame.lets.emplace_back(written.text, value);
  const ExprId id = build(written.operands[1], frame);
  frame.lets.pop_back();
  return id;
}

ExprId BodyBuilder::build_name(const syntax::Expr& written, Frame& frame) {
  if (const std::optional<ExprId> known = find_value(written.text, frame)) {
    if (written.is_constant && !body.exprs[*known].is_constant) {
      throw InputError(written.span, fmt::format("`{}` is not a constant", written.text),
                       "only a `#` in the pattern makes a variable constant");
    }
    return *known;
  }
  if (!frame.takes_new_inputs) reject_value(written.text, written.span, frame);
  const bool is_constant = std::ranges::find(constant_names, written.text) != constant_names.end();
  return add_input(written.text, written.span, typing.fresh(typing.any()), is_constant, frame);
}

ExprId BodyBuilder::build_literal(const syntax::Expr& written) {
  const Domain element = written.form == Form::Boolean ? Domain::only(1)
                         : written.literal.is_float    ? typing.floats()
                                                       : typing.bits();
  Literal literal = written.literal;
  literal.is_cut = origin_ == syntax::Origin::Mesa;
  return add({.kind = ExprKind::Literal,
              .type = typing.fresh(element),
              .literal = literal,
              .is_constant = true,
              .span = written.span});
}

std::vector<ExprId> BodyBuilder::build_operands(const syntax::Expr& written, Frame& frame) {
  std::vector<ExprId> operands;
  operands.reserve(written.operands.size());
  for (const syntax::Expr& operand : written.operands) operands.push_back(build(operand, frame));
  return operands;
}

bool BodyBuilder::is_folded(std::span<const ExprId> operands) const {
  return std::ranges::all_of(operands, [&](ExprId id) {
    return place == Place::Pattern ? holds_only_literals_[id] : body.exprs[id].is_constant;
  });
}

ExprId BodyBuilder::build_vector(const syntax::Expr& written, Frame& frame) {
  std::vector<ExprId> lanes = build_operands(written, frame);
  if (lanes.size() < 2 || lanes.size() > kMaxLanes) {
    throw InputError(written.span, fmt::format("a vector has 2 to {} lanes", kMaxLanes));
  }
  const TypeRef type = typing.fresh(typing.any(), Domain::only(lanes.size()));
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    typing.same_element(type_of(lanes[i]), type, written.operands[i].span);
    typing.require_lanes(type_of(lanes[i]), Domain::only(1), written.operands[i].span);
  }
  const bool is_constant = is_folded(lanes);
  if (is_constant || !makes_instructions()) {
    return add({.kind = ExprKind::Vector,
                .type = type,
                .operands = std::move(lanes),
                .is_constant = is_constant,
                .span = written.span});
  }
  const Symbol& insert =
      definitions_.resolve("insertelement", written.span, *frame.unit, Meaning::Dialect);
  ExprId vector =
      add({.kind = ExprKind::Literal, .type = type, .is_constant = true, .span = written.span});
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    const ExprId index = build_literal(syntax::number(std::to_string(i), written.span));
    vector = add_call(insert, {vector, lanes[i], index}, written.span);
  }
  return vector;
}

ExprId BodyBuilder::build_call(const syntax::Expr& written, Frame& frame) {
  if (const std::optional<ExprId> builtin = build_builtin(*this, written, frame)) return *builtin;
  const Symbol& symbol =
      definitions_.resolve(written.text, written.span, *frame.unit,
                           makes_instructions() ? Meaning::Dialect : Meaning::Core);
  check_arity(written, symbol.written->parameters.size());
  std::vector<ExprId> operands = build_operands(written, frame);
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const Span span = written.operands[i].span;
    if (written.written_as != nullptr && written.written_as->takes_only_bool) {
      typing.require_element(type_of(operands[i]), Domain::only(1), span);
    }
    const syntax::Parameter& parameter = symbol.written->parameters[i];
    if (parameter.is_constant && makes_instructions() && !body.exprs[operands[i]].is_constant) {
      throw InputError(
          span, fmt::format("`{}` of `{}` is an immediate", parameter.name.text, written.text),
          "pass a literal, or a variable that the pattern marks with `#`");
    }
  }
  const bool is_written_out =
      symbol.has_predicates ||
      (!symbol.written->is_instruction && makes_instructions() && !is_folded(operands));
  const ExprId id = is_written_out ? write_out(symbol, operands, written.span)
                                   : add_call(symbol, std::move(operands), written.span);
  if (symbol.written->is_sized) {
    typing.require_element(type_of(id), sizes_named(written.text), written.span);
  }
  if (!written.flags.empty() || !written.flags_from.empty()) set_flags(id, symbol, written, frame);
  return id;
}

ExprId BodyBuilder::add_call(const Symbol& symbol, std::vector<ExprId> operands, Span span) {
  const bool is_constant = is_folded(operands);
  const Symbol& callee = is_constant && makes_instructions() ? definitions_.folded(symbol) : symbol;
  std::vector<const Expr*> typed;
  typed.reserve(operands.size());
  for (const ExprId operand : operands) typed.push_back(&body.exprs[operand]);
  const TypeRef type = typing.call(definitions_.operation(callee), typed);
  return add({.kind = ExprKind::Call,
              .type = type,
              .index = callee.id,
              .operands = std::move(operands),
              .is_constant = is_constant,
              .span = span});
}

ExprId BodyBuilder::write_out(const Symbol& symbol, std::span<const ExprId> operands, Span span) {
  const syntax::Definition& def = *symbol.written;
  Frame frame{symbol.unit};
  typing.declare(def.type_variables, frame.types);
  const auto constrain = [&](ExprId id, const syntax::Name& type) {
    const WrittenType declared = typing.resolve(type.text, type.span, frame.types);
    typing.same_element(type_of(id), declared.type, span);
    if (declared.has_lanes) typing.same_lanes(type_of(id), declared.type, span);
  };
  for (std::size_t i = 0; i < operands.size(); ++i) {
    constrain(operands[i], def.parameters[i].type);
    frame.values.emplace_back(def.parameters[i].name.text, operands[i]);
  }
  const std::size_t first = body.exprs.size();
  ExprId id = kNoExpr;
  try {
    id = build(def.body, frame);
    if (def.requirement) require(*def.requirement, frame);
  } catch (const InputError& error) {
    const Diagnostic& inner = error.diagnostics().front();
    if (inner.message.starts_with("in `")) throw InputError(span, inner.message, inner.hint);
    throw InputError(span, fmt::format("in `{}`: {}", def.name.text, inner.message), inner.hint);
  }
  constrain(id, def.result);
  for (Expr& part : std::span(body.exprs).subspan(first)) part.span = span;
  return id;
}

void BodyBuilder::set_flags(ExprId call, const Symbol& symbol, const syntax::Expr& written,
                            Frame& frame) {
  if (place == Place::Def) return;  // they count where the `def` is written out
  const RuleSet& rules = definitions_.rules();
  const std::vector<std::string> declared =
      rules.names_of(symbol.written->is_instruction ? definitions_.operation(symbol).flags : 0);
  Expr& expr = body.exprs[call];
  for (const std::string& flag : written.flags) {
    if (std::ranges::find(declared, flag) == declared.end()) {
      throw InputError(
          written.span,
          fmt::format("`{}` has no flag `{}` in the `{}` dialect", written.text, flag,
                      rules.dialect),
          declared.empty() ? "" : fmt::format("its flags are {}", fmt::join(declared, ", ")));
    }
    const auto bit = std::ranges::find(rules.flag_names, flag) - rules.flag_names.begin();
    if (!expr.is_constant) expr.flags |= FlagSet{1} << bit;
  }
  if (written.flags_from.empty()) return;
  const std::optional<ExprId> source = find_value(written.flags_from, frame);
  if (!source) reject_value(written.flags_from, written.span, frame);
  if (place != Place::Replacement || !symbol.written->is_instruction || *source >= pattern_size ||
      body.exprs[*source].kind != ExprKind::Call) {
    throw InputError(
        written.span,
        "`flags(t)` copies from an instruction of the pattern to one of the replacement");
  }
  if (!expr.is_constant) expr.flags_from = *source;
}

void BodyBuilder::settle_literals() {
  TypeSolver& solver = typing.solver();
  std::vector<bool> holds_values(solver.size());
  for (std::size_t id = 0; id < body.exprs.size(); ++id) {
    if (!holds_only_literals_[id]) holds_values[solver.root(type_of(id).element)] = true;
  }
  for (const auto& [name, declared] : declared_types) {
    holds_values[solver.root(declared.type.element)] = true;
  }
  for (const Expr& expr : body.exprs) {
    if (solver.domain(expr.type.element).allowed != Domain::only(1).allowed) continue;
    for (const ExprId operand : expr.operands) {
      const Variable element = solver.root(type_of(operand).element);
      if (holds_values[element]) continue;
      for (const Type widest : {Type::integer(64), Type::floating(64)}) {
        const Domain narrowed = solver.domain(element) & Domain::element(widest);
        if (narrowed.allowed.any()) solver.domain(element) = narrowed;
      }
    }
  }
}

}  // namespace surefold
