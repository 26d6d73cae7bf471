// Type inference by unification. A type is two variables, one for its element and one for its lane
// count, and each class of equal variables has the set of values that it may still take.
#pragma once

#include <bitset>
#include <span>
#include <string>
#include <vector>

#include "ruleset/body.hpp"

namespace surefold {

// Elements are numbered by integer width, then the three floats; lane counts by themselves.
using ChoiceSet = std::bitset<kMaxWidth + 4>;

struct Domain {
  ChoiceSet allowed;
  ChoiceSet listed;  // those of `allowed` at which a rule gets an instance

  static Domain only(std::size_t choice);
  static Domain of(const ElementSlot& slot);
  static Domain of(const LaneSlot& slot);
  static Domain element(Type type);
  static Domain integers(std::span<const unsigned> widths);
  static Domain floats();
  // Any lane count; it is 1 unless something asks for more.
  static Domain any_lanes();
  static Domain vectors();

  Domain operator|(const Domain& other) const {
    return {allowed | other.allowed, listed | other.listed};
  }
  Domain operator&(const Domain& other) const {
    return {allowed & other.allowed, (listed | other.listed) & allowed & other.allowed};
  }

  ElementSlot element_slot() const;
  LaneSlot lane_slot() const;
  std::string describe_elements() const;
  std::string describe_lanes() const;
};

// What the names of types and classes stand for in one rule set.
struct TypeClasses {
  Domain integers;
  bool is_untyped = false;

  Domain element(Type type) const {
    return Domain::element(is_untyped ? Type::integer(type.width) : type);
  }
  Domain floats() const;
};

using Variable = std::uint16_t;

class TypeSolver {
 public:
  Variable fresh(const Domain& domain);
  Variable root(Variable variable);
  Domain& domain(Variable variable) { return classes_[root(variable)].domain; }
  std::size_t size() const { return classes_.size(); }

  bool can_unify(Variable a, Variable b) { return (domain(a).allowed & domain(b).allowed).any(); }
  // Where the two cannot be equal, their class is left without a value.
  void unify(Variable a, Variable b);

  // A lane count that a scalar type was written for.
  void prefer_scalar(Variable lanes) { classes_[root(lanes)].prefers_scalar = true; }
  bool prefers_scalar(Variable lanes) { return classes_[root(lanes)].prefers_scalar; }

 private:
  struct Class {
    Domain domain;
    Variable parent;
    bool prefers_scalar = false;
  };

  std::vector<Class> classes_;
};

}  // namespace surefold
