// Hash-consed scalar terms over the primitives. Building a term folds constants and drops neutral
// operands, and no more: what an arena holds is still the plain meaning of what was asked for.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "runtime/primitive.hpp"

namespace surefold {

// A term's operands have smaller ids than the term.
using TermId = std::uint32_t;
inline constexpr TermId kFalse = 0;
inline constexpr TermId kTrue = 1;
inline constexpr TermId kNoTerm = ~TermId{0};

struct Term {
  Primitive primitive;
  std::uint8_t width;
  std::uint8_t arity = 0;
  // Unused operands are kNoTerm. A commutative primitive has a constant operand second.
  std::array<TermId, 3> operands = {kNoTerm, kNoTerm, kNoTerm};
  Wide value = 0;  // of a Constant; the number of an Input

  std::span<const TermId> arguments() const { return {operands.data(), arity}; }
  friend bool operator==(const Term&, const Term&) = default;
};

class TermArena {
 public:
  TermArena();

  // A fresh input. Inputs are numbered from 0 in the order of these calls.
  TermId input(unsigned width);
  // Cuts `value` to the width.
  TermId constant(unsigned width, Wide value);
  // Any primitive but a conversion.
  TermId make(Primitive primitive, TermId a, TermId b = kNoTerm, TermId c = kNoTerm);
  // Zext and Sext also keep or cut the width, so that one call serves any pair of widths.
  TermId convert(Primitive primitive, TermId a, unsigned width);
  // The primitive and width of `like`, over other operands.
  TermId remake(const Term& like, const std::array<TermId, 3>& operands);

  TermId both(TermId a, TermId b) { return make(Primitive::And, a, b); }
  TermId either(TermId a, TermId b) { return make(Primitive::Or, a, b); }
  TermId negation(TermId a) { return make(Primitive::Not, a); }
  TermId equal(TermId a, TermId b) { return make(Primitive::Eq, a, b); }
  TermId select(TermId condition, TermId a, TermId b) {
    return make(Primitive::Select, condition, a, b);
  }
  // `b` as a constant of the width of `a`.
  TermId with_constant(Primitive primitive, TermId a, Wide b) {
    return make(primitive, a, constant(width(a), b));
  }

  // By value, since building a term may move the others.
  Term operator[](TermId id) const { return terms_[id]; }
  unsigned width(TermId id) const { return terms_[id].width; }
  std::optional<Wide> constant_value(TermId id) const {
    if (terms_[id].primitive != Primitive::Constant) return std::nullopt;
    return terms_[id].value;
  }
  std::size_t size() const { return terms_.size(); }
  const std::vector<TermId>& inputs() const { return inputs_; }

  // The terms that the roots depend on, roots included, in rising order.
  std::vector<TermId> reachable(std::span<const TermId> roots) const;

 private:
  TermId build(Term term);
  TermId shortcut(const Term& term);
  TermId intern(const Term& term);
  TermId& bucket(const Term& term);

  std::vector<Term> terms_;
  std::vector<TermId> buckets_;
  std::vector<TermId> inputs_;
};

}  // namespace surefold
