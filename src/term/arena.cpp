#include "term/arena.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "runtime/primitives.hpp"
#include "term/primitive_info.hpp"

namespace surefold {
namespace {

using enum Primitive;

constexpr std::size_t kFirstBucketCount = 64;

std::size_t hash(const Term& term) {
  std::uint64_t mixed = static_cast<std::uint64_t>(term.primitive) << 8 | term.width;
  for (const std::uint64_t part :
       {std::uint64_t{term.operands[0]} << 32 | term.operands[1],
        term.operands[2] ^ low_half(term.value), high_half(term.value)}) {
    mixed = (mixed ^ mixed >> 29 ^ part) * 0x9e3779b97f4a7c15;
  }
  return mixed >> 32;
}

}  // namespace

TermArena::TermArena() : buckets_(kFirstBucketCount, kNoTerm) {
  terms_.reserve(kFirstBucketCount / 2);
  constant(1, 0);
  constant(1, 1);
}

TermId TermArena::input(unsigned width) {
  return inputs_.emplace_back(intern(
      {.primitive = Input, .width = static_cast<std::uint8_t>(width), .value = inputs_.size()}));
}

TermId TermArena::constant(unsigned width, Wide value) {
  return intern({.primitive = Constant,
                 .width = static_cast<std::uint8_t>(width),
                 .value = value & ones(width)});
}

TermId TermArena::make(Primitive primitive, TermId a, TermId b, TermId c) {
  const PrimitiveInfo& about = info(primitive);
  assert(about.shape != PrimitiveShape::Convert);
  assert(b == kNoTerm || width(b) == width(primitive == Select ? c : a));
  if (about.commutative &&
      std::pair(constant_value(a).has_value(), a) > std::pair(constant_value(b).has_value(), b)) {
    std::swap(a, b);
  }
  const unsigned result_width =
      about.shape == PrimitiveShape::Compare ? 1 : width(primitive == Select ? b : a);
  return build({primitive,
                static_cast<std::uint8_t>(result_width),
                static_cast<std::uint8_t>(about.arity),
                {a, b, c}});
}

TermId TermArena::convert(Primitive primitive, TermId a, unsigned width) {
  if (!is_float(primitive)) {
    if (width == terms_[a].width) return a;
    assert(primitive != Trunc || width < terms_[a].width);
    if (width < terms_[a].width) primitive = Trunc;
  }
  return build({primitive, static_cast<std::uint8_t>(width), 1, {a, kNoTerm, kNoTerm}});
}

TermId TermArena::remake(const Term& like, const std::array<TermId, 3>& operands) {
  return info(like.primitive).shape == PrimitiveShape::Convert
             ? convert(like.primitive, operands[0], like.width)
             : make(like.primitive, operands[0], operands[1], operands[2]);
}

std::vector<TermId> TermArena::reachable(std::span<const TermId> roots) const {
  std::vector<TermId> found;
  std::vector<bool> seen(terms_.size());
  const auto visit = [&](TermId id) {
    if (!seen[id]) found.push_back(id);
    seen[id] = true;
  };
  for (const TermId root : roots) visit(root);
  for (std::size_t next = 0; next < found.size();) {
    for (const TermId operand : terms_[found[next++]].arguments()) visit(operand);
  }
  std::ranges::sort(found);
  return found;
}

TermId TermArena::build(Term term) {
  std::array<Wide, 3> values = {};
  unsigned known = 0;
  for (; known < term.arity && terms_[term.operands[known]].primitive == Constant; ++known) {
    values[known] = terms_[term.operands[known]].value;
  }
  if (known == term.arity) {
    return constant(term.width, evaluate<Wide>(term.primitive, term.width, width(term.operands[0]),
                                               values[0], values[1], values[2]));
  }
  const TermId shorter = shortcut(term);
  return shorter != kNoTerm ? shorter : intern(term);
}

TermId TermArena::shortcut(const Term& term) {
  const auto [a, b, c] = term.operands;
  const std::optional<Wide> second = term.arity > 1 ? constant_value(b) : std::nullopt;
  const bool is_zero = second == 0;
  const bool is_all_ones = second == ones(term.width);
  switch (term.primitive) {
    case Add:
    case Sub:
    case Xor:
    case Shl:
    case LShr:
    case AShr: return is_zero ? a : kNoTerm;
    case And: return is_zero ? b : is_all_ones || a == b ? a : kNoTerm;
    case Or: return is_all_ones ? b : is_zero || a == b ? a : kNoTerm;
    case Not: return terms_[a].primitive == Not ? terms_[a].operands[0] : kNoTerm;
    case Eq: return a == b ? kTrue : kNoTerm;
    case Select: return a == kTrue || b == c ? b : a == kFalse ? c : kNoTerm;
    // Every shift count is taken modulo the width, which must not cost a division.
    case URem:
      return second && count_ones(*second) == 1 ? with_constant(And, a, *second - 1) : kNoTerm;
    default: return kNoTerm;
  }
}

TermId& TermArena::bucket(const Term& term) {
  const std::size_t mask = buckets_.size() - 1;
  std::size_t index = hash(term) & mask;
  while (buckets_[index] != kNoTerm && terms_[buckets_[index]] != term) index = (index + 1) & mask;
  return buckets_[index];
}

TermId TermArena::intern(const Term& term) {
  if (terms_.size() * 2 >= buckets_.size()) {
    buckets_.assign(buckets_.size() * 4, kNoTerm);
    for (TermId id = 0; id < terms_.size(); ++id) bucket(terms_[id]) = id;
  }
  TermId& id = bucket(term);
  if (id == kNoTerm) {
    id = static_cast<TermId>(terms_.size());
    terms_.push_back(term);
  }
  return id;
}

}  // namespace surefold
