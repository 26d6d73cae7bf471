// Typed expressions: what the definitions of operations, and rules, are made of.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/primitive.hpp"
#include "runtime/type.hpp"
#include "support/diagnostics.hpp"

namespace surefold {

using OpId = std::uint32_t;
using ExprId = std::uint32_t;
inline constexpr ExprId kNoExpr = ~ExprId{0};

// A type that an instance settles: a slot for its element type and one for its lane count.
struct TypeRef {
  std::uint16_t element = 0;
  std::uint16_t lanes = 0;

  friend bool operator==(TypeRef, TypeRef) = default;
};

// The scalar types that a slot takes. A rule has an instance for each listed one; an operation
// over the class `int` also takes any other integer of two bits or more.
struct ElementSlot {
  std::vector<Type> listed;
  bool any_integer = false;

  bool is_open() const { return any_integer || listed.size() > 1; }
};

// The lane counts that a slot takes, likewise.
struct LaneSlot {
  std::vector<std::uint8_t> listed = {1};
  bool any_count = false;
};

// Holds a type to a list that its two slots cannot state apart, such as `v4i32 | v8i16`.
struct TypeList {
  TypeRef type;
  std::vector<Type> allowed;
};

// A value for each slot of a body.
struct Instance {
  std::vector<Type> elements;
  std::vector<std::uint8_t> lanes;

  Type operator[](TypeRef type) const {
    return elements[type.element].with_lanes(lanes[type.lanes]);
  }
};

struct Literal {
  Wide magnitude = 0;
  bool negative = false;
  bool is_cut = false;    // is cut to a type that it does not fit, as in Mesa's tables
  bool is_float = false;  // the magnitude is the bits of an f64

  friend bool operator==(const Literal&, const Literal&) = default;
};

enum class ExprKind : std::uint8_t {
  Input,      // `index` is its place in Body::inputs
  Literal,    // the same in every lane
  Width,      // of a lane of `measured`
  LaneCount,  // of `measured`
  Call,       // `index` is an OpId; a `def` is called only outside patterns and replacements
  Vector,     // one operand for each lane; in patterns and replacements, only of constants

  // Only in the definitions of operations.
  Primitive,  // `index` is a Primitive, applied lane by lane
  Result,     // the body's value, in an edge
  IsPoison,   // of its operand
  Splat,      // its scalar operand in every lane
  LaneIndex,  // each lane's own number
  Gather,     // for each lane of the last operand, that lane of the others laid end to end, or 0
  Uninterpreted,  // a float that depends only on `name` and the operands, lane by lane
  Bitcast,        // the same bits as another type; lane 0 is lowest

  // Only in conditions. The first operand is a part of the pattern, or the mask of Demanded.
  OneUse,
  IsConst,
  UsedBy,
  OnlyUsedBy,
  MadeBy,
  Demanded,
};

struct Expr {
  ExprKind kind;
  TypeRef type;
  std::uint32_t index = 0;
  std::vector<ExprId> operands;
  Literal literal;
  TypeRef measured;
  FlagSet flags = 0;
  ExprId flags_from = kNoExpr;  // `flags(t)`
  std::vector<OpId> users;      // of UsedBy, OnlyUsedBy and MadeBy
  bool is_constant = false;     // holds only literals and `#` inputs: folded, never an instruction
  std::string name;             // given by `as`, or of an Uninterpreted function
  Span span;
};

struct Input {
  std::string name;
  TypeRef type;
  bool is_constant = false;  // `#`
};

struct Body {
  std::vector<Input> inputs;
  std::vector<Expr> exprs;  // operands come before their users; one Input expression an input
  std::vector<ElementSlot> element_slots;
  std::vector<LaneSlot> lane_slots;
  std::vector<TypeList> type_lists;
  std::vector<ExprId> requirements;  // conditions on types alone, which an instance must meet
};

}  // namespace surefold
