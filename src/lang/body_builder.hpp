// Syntax to typed expressions: resolves names, writes out `def`s and gathers type constraints.
#pragma once

#include "lang/definitions.hpp"
#include "lang/typing.hpp"

namespace surefold {

enum class Place : std::uint8_t { Operation, Def, Pattern, Replacement, Condition };

// The names in sight in a rule, a definition, or a `def` that is being written out.
struct Frame {
  using Bindings = std::vector<std::pair<std::string_view, ExprId>>;

  const Unit* unit;
  TypeNames types;
  Bindings values;  // inputs, and parts named by `as`
  Bindings lets;    // innermost last
  bool takes_new_inputs = false;
};

bool is_builtin(std::string_view name);
std::vector<std::string> builtin_names();

class BodyBuilder {
 public:
  BodyBuilder(Definitions& definitions, syntax::Origin origin);

  ExprId build(const syntax::Expr& written, Frame& frame);
  ExprId build_boolean(const syntax::Expr& written, Frame& frame);
  std::vector<ExprId> build_operands(const syntax::Expr& written, Frame& frame);
  // A condition on types alone.
  void require(const syntax::Expr& written, Frame& frame);
  ExprId add_input(const std::string& name, Span span, TypeRef type, bool is_constant,
                   Frame& frame);
  ExprId add(Expr expr);
  // A type by its name, or that of the value with this name.
  WrittenType type_named(const std::string& name, Span span, Frame& frame);

  TypeRef type_of(ExprId id) const { return body.exprs[id].type; }
  Definitions& definitions() const { return definitions_; }
  // Whether an operation on these is a constant.
  bool is_folded(std::span<const ExprId> operands) const;
  // Makes each comparison of literals alone one of 64 bits.
  void settle_literals();

  Place place = Place::Pattern;
  std::vector<std::string_view> constant_names;  // those with a `#` anywhere in the pattern
  TypeNames declared_types;
  std::size_t pattern_size = 0;  // the pattern is the expressions before this one
  bool has_predicates = false;
  Typing typing;
  Body body;  // its types are the solver's variables

 private:
  ExprId build_form(const syntax::Expr& written, Frame& frame);
  ExprId build_name(const syntax::Expr& written, Frame& frame);
  ExprId build_literal(const syntax::Expr& written);
  ExprId build_vector(const syntax::Expr& written, Frame& frame);
  ExprId build_call(const syntax::Expr& written, Frame& frame);
  ExprId add_call(const Symbol& symbol, std::vector<ExprId> operands, Span span);
  ExprId write_out(const Symbol& symbol, std::span<const ExprId> operands, Span span);
  void set_flags(ExprId call, const Symbol& symbol, const syntax::Expr& written, Frame& frame);
  bool makes_instructions() const { return place == Place::Pattern || place == Place::Replacement; }

  Definitions& definitions_;
  syntax::Origin origin_;
  std::vector<bool> holds_only_literals_;
};

std::optional<ExprId> find_value(std::string_view name, const Frame& frame);
void check_arity(const syntax::Expr& call, std::size_t wanted);

// Nothing unless the call names a primitive, a predicate, `width`, `lanes` or `is_poison`.
std::optional<ExprId> build_builtin(BodyBuilder& builder, const syntax::Expr& call, Frame& frame);

}  // namespace surefold
