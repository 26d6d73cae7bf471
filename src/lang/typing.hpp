// The types of one rule or definition while they are inferred: what a written type means, the
// constraints between types, and at the end the slots of its Body.
#pragma once

#include <utility>

#include "lang/syntax.hpp"
#include "lang/type_solver.hpp"

namespace surefold {

// A written type. A scalar one speaks only of the element.
struct WrittenType {
  TypeRef type;
  bool has_lanes = false;
};

using TypeNames = std::vector<std::pair<std::string_view, WrittenType>>;

// Until `slots_of`, a TypeRef holds two of the solver's variables.
class Typing {
 public:
  // If `is_lenient`, types that conflict leave the body without an instance instead of failing.
  Typing(const TypeClasses& classes, bool is_lenient)
      : classes_(classes), floats_(classes.floats()), is_lenient_(is_lenient) {}

  Domain bits() const { return classes_.integers | Domain::only(1); }
  const Domain& floats() const { return floats_; }
  Domain any() const { return classes_.is_untyped ? bits() : bits() | floats_; }
  TypeRef fresh(const Domain& element, const Domain& lanes = Domain::any_lanes());
  TypeRef boolean() { return fresh(Domain::only(1)); }
  TypeSolver& solver() { return solver_; }

  void declare(std::span<const syntax::TypeVariable> variables, TypeNames& names);
  std::optional<WrittenType> find(std::string_view name, const TypeNames& names);
  WrittenType resolve(std::string_view name, Span span, const TypeNames& names);

  void same_element(TypeRef found, TypeRef wanted, Span span);
  void same_lanes(TypeRef found, TypeRef wanted, Span span);
  void same(TypeRef found, TypeRef wanted, Span span);
  void require_element(TypeRef found, const Domain& wanted, Span span);
  void require_lanes(TypeRef found, const Domain& wanted, Span span);
  void annotate(TypeRef found, const WrittenType& written, Span span);
  // Constrains the operands of a call, and gives the type of its result.
  TypeRef call(const Operation& callee, std::span<const Expr* const> operands);

  // Decides each lane count that is still free, except those of `signature`.
  void settle_lanes(std::span<const Expr> exprs, std::span<const TypeRef> signature);
  // Whether no lane count may be more than 1, once they are settled.
  bool is_all_scalar(std::span<const Expr> exprs);
  bool is_settled(Variable variable) { return solver_.domain(variable).listed.count() <= 1; }

  // The slots of `body` that stand for the type. Classes with one same value share a slot.
  TypeRef slots_of(TypeRef type, Body& body);
  void add_type_lists(Body& body);

 private:
  WrittenType one_of(std::span<const syntax::Name> choices);
  std::optional<std::pair<Domain, Domain>> domains_named(std::string_view name) const;

  TypeClasses classes_;
  Domain floats_;
  bool is_lenient_;
  TypeSolver solver_;
  std::vector<TypeList> type_lists_;
  // The lanes of a `bool` operand and of the result, which are equal unless the operand is scalar.
  std::vector<std::pair<Variable, Variable>> masks_;
  std::vector<Variable> element_classes_;  // by slot
  std::vector<Variable> lane_classes_;
};

}  // namespace surefold
