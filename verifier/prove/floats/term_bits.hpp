// The `Bits` of the float operations, as a term in normal form.
#pragma once

#include "prove/words/normalizer.hpp"

namespace surefold {

class TermBits {
 public:
  TermBits(Normalizer& normalizer, TermId id) : normalizer_(&normalizer), id_(id) {}

  TermId id() const { return id_; }
  TermArena& arena() const { return normalizer_->arena(); }
  unsigned width() const { return arena().width(id_); }

  TermBits with(TermId id) const { return {*normalizer_, id}; }
  TermBits fresh(unsigned bits) const { return with(arena().input(bits)); }
  TermBits constant(unsigned bits, Wide value) const { return with(arena().constant(bits, value)); }
  TermBits like(Wide value) const { return constant(width(), value); }
  TermBits resize(unsigned bits) const {
    return with(normalizer_->convert(Primitive::Zext, id_, bits));
  }
  TermBits is(Wide value) const { return *this == like(value); }

  TermBits operator~() const { return with(normalizer_->make(Primitive::Not, id_)); }
  TermBits operator+(const TermBits& b) const { return make(Primitive::Add, b); }
  TermBits operator-(const TermBits& b) const { return make(Primitive::Sub, b); }
  TermBits operator*(const TermBits& b) const { return make(Primitive::Mul, b); }
  TermBits operator/(const TermBits& b) const { return make(Primitive::UDiv, b); }
  TermBits operator%(const TermBits& b) const { return make(Primitive::URem, b); }
  TermBits operator&(const TermBits& b) const { return make(Primitive::And, b); }
  TermBits operator|(const TermBits& b) const { return make(Primitive::Or, b); }
  TermBits operator^(const TermBits& b) const { return make(Primitive::Xor, b); }
  TermBits operator<<(const TermBits& count) const { return make(Primitive::Shl, count); }
  TermBits operator>>(const TermBits& count) const { return make(Primitive::LShr, count); }
  TermBits operator<<(Wide count) const { return *this << like(count); }
  TermBits operator>>(Wide count) const { return *this >> like(count); }
  TermBits operator==(const TermBits& b) const { return make(Primitive::Eq, b); }
  TermBits operator<(const TermBits& b) const { return make(Primitive::Ult, b); }

  friend TermBits signed_less(const TermBits& a, const TermBits& b) {
    return a.make(Primitive::Slt, b);
  }
  friend TermBits leading_zeros(const TermBits& a) {
    return a.with(a.normalizer_->make(Primitive::Clz, a.id_));
  }
  friend TermBits select(const TermBits& condition, const TermBits& a, const TermBits& b) {
    return a.with(a.normalizer_->make(Primitive::Select, condition.id_, a.id_, b.id_));
  }

 private:
  TermBits make(Primitive primitive, const TermBits& b) const {
    return with(normalizer_->make(primitive, id_, b.id_));
  }

  Normalizer* normalizer_;
  TermId id_;
};

}  // namespace surefold
