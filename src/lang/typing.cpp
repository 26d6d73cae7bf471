#include "lang/typing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/type_names.hpp"

namespace surefold {
namespace {

constexpr Variable kUnset = 0xffff;
constexpr int kMostDots = 8;  // of a type such as `v4.V.lane`

const Domain kScalar = Domain::only(1);

bool is_free(const Domain& lanes) { return lanes.allowed == Domain::any_lanes().allowed; }

// The slot whose class is `variable`, or has the same single value; a new one if there is none.
std::size_t slot_number(TypeSolver& solver, Variable variable, std::vector<Variable>& classes) {
  variable = solver.root(variable);
  const ChoiceSet& allowed = solver.domain(variable).allowed;
  const bool is_pinned = allowed.count() == 1;
  for (std::size_t slot = 0; slot < classes.size(); ++slot) {
    if (classes[slot] == variable) return slot;
    if (is_pinned && solver.domain(classes[slot]).allowed == allowed) return slot;
  }
  classes.push_back(variable);
  return classes.size() - 1;
}

}  // namespace

TypeRef Typing::fresh(const Domain& element, const Domain& lanes) {
  return {solver_.fresh(element), solver_.fresh(lanes)};
}

std::optional<std::pair<Domain, Domain>> Typing::domains_named(std::string_view name) const {
  if (name == "int") return {{classes_.integers, kScalar}};
  if (name == "bits") return {{bits(), kScalar}};
  if (name == "float") return {{floats_, kScalar}};
  if (name == "any") return {{any(), kScalar}};
  if (name == "vector") return {{any(), Domain::vectors()}};
  const std::optional<Type> type = parse_type(name);
  if (!type || type->kind == TypeKind::Pointer) return std::nullopt;
  return {{classes_.element(*type), Domain::only(type->lanes)}};
}

WrittenType Typing::one_of(std::span<const syntax::Name> choices) {
  Domain elements;
  Domain lanes;
  std::vector<Type> allowed;
  for (const syntax::Name& choice : choices) {
    const auto domains = domains_named(choice.text);
    if (!domains) return resolve(choice.text, choice.span, {});
    elements = elements | domains->first;
    lanes = lanes | domains->second;
    if (const std::optional<Type> type = parse_type(choice.text)) {
      allowed.push_back(classes_.is_untyped ? Type::integer(type->width).with_lanes(type->lanes)
                                            : *type);
    }
  }
  const bool has_lanes = lanes.allowed != kScalar.allowed;
  const TypeRef type = fresh(elements, has_lanes ? lanes : Domain::any_lanes());
  if (allowed.size() == choices.size() && lanes.allowed.count() > 1) {
    type_lists_.push_back({type, std::move(allowed)});
  }
  return {type, has_lanes};
}

void Typing::declare(std::span<const syntax::TypeVariable> variables, TypeNames& names) {
  for (const syntax::TypeVariable& variable : variables) {
    if (find(variable.name.text, names)) {
      throw InputError(variable.name.span,
                       fmt::format("`{}` is already a type", variable.name.text));
    }
    names.emplace_back(variable.name.text, one_of(variable.choices));
  }
}

std::optional<WrittenType> Typing::find(std::string_view name, const TypeNames& names) {
  for (const auto& [known, written] : names) {
    if (known == name) return written;
  }
  if (const auto domains = domains_named(name)) {
    const bool has_lanes = domains->second.allowed != kScalar.allowed;
    return {{fresh(domains->first, has_lanes ? domains->second : Domain::any_lanes()), has_lanes}};
  }
  const std::size_t dot = name.find('.');
  if (dot == std::string_view::npos || std::ranges::count(name, '.') > kMostDots)
    return std::nullopt;
  // In `v4.T`, the shape is a count of lanes alone.
  std::optional<WrittenType> shape = find(name.substr(0, dot), names);
  if (!shape && name.starts_with('v')) shape = find(fmt::format("{}i8", name.substr(0, dot)), {});
  if (!shape) return std::nullopt;
  if (name.substr(dot + 1) == "lane")
    return {{{shape->type.element, solver_.fresh(kScalar)}, true}};
  const std::optional<WrittenType> element = find(name.substr(dot + 1), names);
  if (!element) return std::nullopt;
  return {{{element->type.element, shape->type.lanes}, shape->has_lanes}};
}

WrittenType Typing::resolve(std::string_view name, Span span, const TypeNames& names) {
  if (const std::optional<WrittenType> found = find(name, names)) return *found;
  std::vector<std::string> known = {"i32", "i64", "i8",   "i16",   "bool", "f32",   "f64",
                                    "f16", "int", "bits", "float", "any",  "vector"};
  for (const auto& entry : names) known.emplace_back(entry.first);
  std::string hint = did_you_mean(name, known);
  if (hint.empty())
    hint = "types are `bool`, `i2` to `i128`, `f16`, `f32`, `f64` and vectors such as `v4i32`";
  throw InputError(span, fmt::format("unknown type `{}`", name), hint);
}

void Typing::same_element(TypeRef found, TypeRef wanted, Span span) {
  if (!is_lenient_ && !solver_.can_unify(found.element, wanted.element)) {
    const Domain& have = solver_.domain(found.element);
    const Domain& want = solver_.domain(wanted.element);
    const bool have_float = (have & Domain::floats()).allowed.any();
    const bool want_float = (want & Domain::floats()).allowed.any();
    throw InputError(
        span,
        fmt::format("type mismatch: expected {}, found {}", want.describe_elements(),
                    have.describe_elements()),
        have_float != want_float
            ? "a float literal has a point (`1.0`); `i2f`, `f2i` and `bitcast` convert values"
        : have_float                      ? "`f2f` converts between floats"
        : want.allowed == kScalar.allowed ? "compare it, as in `x != 0`"
                                          : "`zext`, `sext` and `trunc` convert between widths");
  }
  solver_.unify(wanted.element, found.element);
}

void Typing::same_lanes(TypeRef found, TypeRef wanted, Span span) {
  if (!is_lenient_ && !solver_.can_unify(found.lanes, wanted.lanes)) {
    throw InputError(span, fmt::format("type mismatch: expected {}, found {}",
                                       solver_.domain(wanted.lanes).describe_lanes(),
                                       solver_.domain(found.lanes).describe_lanes()));
  }
  solver_.unify(wanted.lanes, found.lanes);
}

void Typing::same(TypeRef found, TypeRef wanted, Span span) {
  same_element(found, wanted, span);
  same_lanes(found, wanted, span);
}

void Typing::require_element(TypeRef found, const Domain& wanted, Span span) {
  same_element(found, {solver_.fresh(wanted), found.lanes}, span);
}

void Typing::require_lanes(TypeRef found, const Domain& wanted, Span span) {
  same_lanes(found, {found.element, solver_.fresh(wanted)}, span);
}

void Typing::annotate(TypeRef found, const WrittenType& written, Span span) {
  same_element(found, written.type, span);
  if (written.has_lanes) {
    same_lanes(found, written.type, span);
  } else {
    solver_.prefer_scalar(found.lanes);
  }
}

TypeRef Typing::call(const Operation& callee, std::span<const Expr* const> operands) {
  const Body& body = callee.body;
  std::vector<Variable> elements(body.element_slots.size(), kUnset);
  std::vector<Variable> lanes(body.lane_slots.size(), kUnset);
  const auto instantiate = [&](TypeRef slots) {
    Variable& element = elements[slots.element];
    Variable& count = lanes[slots.lanes];
    if (element == kUnset) element = solver_.fresh(Domain::of(body.element_slots[slots.element]));
    if (count == kUnset) {
      count = solver_.fresh(callee.is_lanewise ? Domain::any_lanes()
                                               : Domain::of(body.lane_slots[slots.lanes]));
    }
    return TypeRef{element, count};
  };
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const TypeRef slots = body.inputs[i].type;
    const TypeRef wanted = instantiate(slots);
    const ElementSlot& slot = body.element_slots[slots.element];
    same_element(operands[i]->type, wanted, operands[i]->span);
    if (callee.is_lanewise && !slot.any_integer && slot.listed.size() == 1 &&
        slot.listed[0] == Type::boolean()) {
      masks_.emplace_back(operands[i]->type.lanes, wanted.lanes);
    } else {
      same_lanes(operands[i]->type, wanted, operands[i]->span);
    }
  }
  return instantiate(body.exprs[callee.result].type);
}

void Typing::settle_lanes(std::span<const Expr> exprs, std::span<const TypeRef> signature) {
  for (const auto& [mask, result] : masks_) {
    const Domain& lanes = solver_.domain(mask);
    const bool is_scalar =
        lanes.allowed == kScalar.allowed || (is_free(lanes) && solver_.prefers_scalar(mask));
    if (!is_scalar) solver_.unify(mask, result);
  }
  const bool has_vectors = std::ranges::any_of(exprs, [&](const Expr& expr) {
    const Domain& lanes = solver_.domain(expr.type.lanes);
    return !is_free(lanes) && lanes.allowed != kScalar.allowed;
  });
  const auto settle = [&](Variable variable) {
    Domain& lanes = solver_.domain(variable);
    const bool is_declared = std::ranges::any_of(signature, [&](TypeRef type) {
      return solver_.root(type.lanes) == solver_.root(variable);
    });
    if (is_declared || !is_free(lanes)) return;
    // Only `bitcast` lists more counts than 1 and still allows a scalar.
    if (!has_vectors || !signature.empty() || solver_.prefers_scalar(variable) ||
        lanes.listed.count() == 1) {
      lanes = kScalar;
    }
  };
  for (const Expr& expr : exprs) settle(expr.type.lanes);
}

bool Typing::is_all_scalar(std::span<const Expr> exprs) {
  return std::ranges::all_of(exprs, [&](const Expr& expr) {
    return solver_.domain(expr.type.lanes).allowed == kScalar.allowed;
  });
}

TypeRef Typing::slots_of(TypeRef type, Body& body) {
  Domain& count = solver_.domain(type.lanes);
  if (is_free(count) && count.listed.count() == 1) count = kScalar;
  const std::size_t element = slot_number(solver_, type.element, element_classes_);
  const std::size_t lanes = slot_number(solver_, type.lanes, lane_classes_);
  if (element == body.element_slots.size()) {
    body.element_slots.push_back(solver_.domain(type.element).element_slot());
  }
  if (lanes == body.lane_slots.size()) body.lane_slots.push_back(count.lane_slot());
  return {static_cast<std::uint16_t>(element), static_cast<std::uint16_t>(lanes)};
}

void Typing::add_type_lists(Body& body) {
  for (TypeList& list : type_lists_) {
    body.type_lists.push_back({slots_of(list.type, body), std::move(list.allowed)});
  }
}

}  // namespace surefold
