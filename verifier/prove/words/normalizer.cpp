#include "prove/words/normalizer.hpp"

#include <algorithm>
#include "prove/time_limit.hpp"

#include "runtime/float_magnitudes.hpp"
#include "term/primitive_info.hpp"

namespace surefold {
namespace {

using enum Primitive;

constexpr Wide kMinusOne = ~Wide{0};
constexpr std::size_t kMostMonomials = 64;
constexpr unsigned kMostSelectsLifted = 4;

}  // namespace

TermId Normalizer::rewrite(const TermArena& source, TermId root, const Substitution& replaced) {
  const bool is_same_arena = &source == &arena_;
  count_steps(root + replaced.size());
  std::vector<TermId> normal(root + 1, kNoTerm);
  for (const auto& [from, to] : replaced) {
    if (from <= root) normal[from] = to;
  }
  for (const TermId id : source.reachable({&root, 1})) {
    if (normal[id] != kNoTerm) continue;
    const Term term = source[id];
    std::array<TermId, 3> operands = term.operands;
    for (TermId& operand : std::span(operands).first(term.arity)) operand = normal[operand];
    if (is_same_arena && operands == term.operands) {
      normal[id] = id;
    } else if (term.primitive == Constant) {
      normal[id] = arena_.constant(term.width, term.value);
    } else {
      normal[id] = remake(term, operands);
    }
  }
  return normal[root];
}

TermId Normalizer::remake(const Term& like, const std::array<TermId, 3>& operands) {
  return info(like.primitive).shape == PrimitiveShape::Convert
             ? convert(like.primitive, operands[0], like.width)
             : make(like.primitive, operands[0], operands[1], operands[2]);
}

TermId Normalizer::make(Primitive primitive, TermId a, TermId b, TermId c) {
  count_steps();
  if (primitive == Select) return select(a, b, c);
  if (is_float(primitive)) return float_operation(primitive, {a, b, c}, 0, kMostSelectsLifted);
  if (is(a, Constant) && (b == kNoTerm || is(b, Constant))) return arena_.make(primitive, a, b);
  const bool is_boolean = arena_.width(a) == 1;
  switch (primitive) {
    case Add: return is_boolean ? bitwise(Xor, a, b) : sum(a, b, 1);
    case Sub: return is_boolean ? bitwise(Xor, a, b) : sum(a, b, kMinusOne);
    case Mul: return is_boolean ? bitwise(And, a, b) : product(a, b, kMostSelectsLifted);
    case Not: return complement(a);
    case And:
    case Or:
    case Xor: return bitwise(primitive, a, b);
    case Shl:
    case LShr:
    case AShr: return shift(primitive, a, b);
    case UDiv:
    case URem:
    case SDiv:
    case SRem: return divide(primitive, a, b);
    case Eq: return is_boolean ? complement(bitwise(Xor, a, b)) : equal(a, b);
    case Ult:
    case Slt: return less(primitive, a, b);
    default: return arena_.make(primitive, a, b);
  }
}

TermId Normalizer::convert(Primitive primitive, TermId a, unsigned width) {
  if (is_float(primitive)) {
    return float_operation(primitive, {a, kNoTerm, kNoTerm}, width, kMostSelectsLifted);
  }
  const Term term = arena_[a];
  if (width < term.width) return truncate(a, width);
  const bool extends_twice =
      term.primitive == Zext || (term.primitive == Sext && primitive == Sext);
  return extends_twice ? arena_.convert(term.primitive, term.operands[0], width)
                       : arena_.convert(primitive, a, width);
}

bool Normalizer::is_arithmetic(TermId a) const { return is(a, Add) || is(a, Sub) || is(a, Mul); }

TermId Normalizer::sum(TermId a, TermId b, Wide factor) {
  Polynomial total = read_polynomial(arena_, a);
  add_term(arena_, total, b, factor);
  return polynomial_term(arena_, total);
}

TermId Normalizer::product(TermId a, TermId b, unsigned selects_left) {
  for (const auto& [factor, other] : {std::pair(a, b), std::pair(b, a)}) {
    if (is(other, Constant)) continue;
    const Term term = arena_[factor];
    const auto [x, y, z] = term.operands;
    // A select among the factors would hide the products that its arms make.
    if (term.primitive == Select && selects_left > 0) {
      return select(x, product(y, other, selects_left - 1), product(z, other, selects_left - 1));
    }
    if (term.primitive != UDiv && term.primitive != SDiv) continue;
    for (const Wide sign : {Wide{1}, kMinusOne}) {
      if (sum(number(y, 0), y, sign) != other) continue;
      return sum(number(y, 0),
                 sum(x, divide(term.primitive == UDiv ? URem : SRem, x, y), kMinusOne), sign);
    }
  }
  const Polynomial first = read_polynomial(arena_, a);
  const Polynomial second = read_polynomial(arena_, b);
  if (first.parts.size() * second.parts.size() > kMostMonomials) return arena_.make(Mul, a, b);
  return polynomial_term(arena_, multiply(arena_, first, second));
}

TermId Normalizer::complement(TermId a) {
  return is_arithmetic(a) ? sum(number(a, kMinusOne), a, kMinusOne) : arena_.negation(a);
}

TermId Normalizer::bitwise(Primitive primitive, TermId a, TermId b) {
  if (is(a, Constant)) std::swap(a, b);
  const Term first = arena_[a];
  const Term second = arena_[b];
  if (primitive == Xor) {
    if (a == b) return number(a, 0);
    if (b == number(a, kMinusOne)) return complement(a);
    if (first.primitive == Not) return complement(bitwise(Xor, first.operands[0], b));
    if (second.primitive == Not) return complement(bitwise(Xor, a, second.operands[0]));
  } else if ((first.primitive == Not && first.operands[0] == b) ||
             (second.primitive == Not && second.operands[0] == a)) {
    return number(a, primitive == And ? 0 : kMinusOne);
  }
  if (first.primitive == primitive && second.primitive == Constant &&
      is(first.operands[1], Constant)) {
    return bitwise(primitive, first.operands[0], arena_.make(primitive, first.operands[1], b));
  }
  return arena_.make(primitive, a, b);
}

TermId Normalizer::shift(Primitive primitive, TermId a, TermId count) {
  if (a == number(a, 0)) return a;
  const std::optional<Wide> fixed = arena_.constant_value(count);
  const unsigned width = arena_.width(a);
  if (fixed && *fixed >= width) {
    return primitive == AShr ? arena_.with_constant(AShr, a, width - 1) : number(a, 0);
  }
  if (fixed && primitive == Shl && (is_arithmetic(a) || is(a, Shl))) {
    return sum(number(a, 0), a, Wide{1} << *fixed);
  }
  return arena_.make(primitive, a, count);
}

TermId Normalizer::divide(Primitive primitive, TermId a, TermId b) {
  const unsigned width = arena_.width(a);
  const Wide divisor = arena_.constant_value(b).value_or(0);
  const bool is_signed = primitive == SDiv || primitive == SRem;
  const bool is_negative = is_signed && sign_of(divisor, width);
  const Wide magnitude = is_negative ? -divisor & ones(width) : divisor;
  if (count_ones(magnitude) != 1) return arena_.make(primitive, a, b);

  const TermId places = number(a, bit_length(magnitude) - 1);
  const TermId low_bits = number(a, magnitude - 1);
  if (!is_signed) return primitive == UDiv ? shift(LShr, a, places) : bitwise(And, a, low_bits);
  // A shift rounds down, and a signed division towards zero.
  const TermId biased = select(less(Slt, a, number(a, 0)), make(Add, a, low_bits), a);
  if (primitive == SRem) return make(Sub, a, bitwise(And, biased, complement(low_bits)));
  const TermId quotient = shift(AShr, biased, places);
  return is_negative ? make(Sub, number(a, 0), quotient) : quotient;
}

TermId Normalizer::equal(TermId a, TermId b) {
  const Polynomial first = read_polynomial(arena_, a);
  const Polynomial second = read_polynomial(arena_, b);
  Polynomial difference = first;
  difference.add(second, kMinusOne);
  if (difference.parts.empty()) return difference.constant == 0 ? kTrue : kFalse;
  // Moving parts across would only add carries, unless some cancel or one side is a constant.
  const bool cancels = difference.parts.size() < first.parts.size() + second.parts.size();
  if (!cancels && !first.parts.empty() && !second.parts.empty()) return arena_.equal(a, b);

  const Wide sign = difference.is_negative(difference.parts[0].coefficient) ? kMinusOne : 1;
  Polynomial left{difference.width};
  Polynomial right{difference.width, -difference.constant * sign & ones(difference.width)};
  for (const auto& [monomial, coefficient] : difference.parts) {
    const Wide oriented = coefficient * sign & ones(difference.width);
    if (left.is_negative(oriented)) {
      right.add(monomial, -oriented);
    } else {
      left.add(monomial, oriented);
    }
  }
  return arena_.equal(polynomial_term(arena_, left), polynomial_term(arena_, right));
}

TermId Normalizer::less(Primitive primitive, TermId a, TermId b) {
  if (a == b || (primitive == Ult && b == number(a, 0))) return kFalse;
  return arena_.make(primitive, a, b);
}

TermId Normalizer::select(TermId condition, TermId a, TermId b) {
  if (is(condition, Constant)) return condition == kTrue ? a : b;
  if (is(condition, Not)) return select(arena_[condition].operands[0], b, a);
  if (is(a, Select) && arena_[a].operands[0] == condition) a = arena_[a].operands[1];
  if (is(b, Select) && arena_[b].operands[0] == condition) b = arena_[b].operands[2];
  const Term test = arena_[condition];
  if (test.primitive == Eq && std::ranges::is_permutation(test.arguments(), std::array{a, b}))
    return b;
  if (a == kTrue || a == condition) return bitwise(Or, condition, b);
  if (a == kFalse) return bitwise(And, complement(condition), b);
  if (b == kTrue) return bitwise(Or, complement(condition), a);
  if (b == kFalse || b == condition) return bitwise(And, condition, a);
  return arena_.select(condition, a, b);
}

// `width` is the result's for a conversion, and otherwise 0. Selects move outwards, so that each
// arm folds or meets its twin on the other side of the rule.
TermId Normalizer::float_operation(Primitive primitive, std::array<TermId, 3> operands,
                                   unsigned width, unsigned selects_left) {
  for (const TermId operand : operands) {
    if (operand == kNoTerm || !is(operand, Select) || selects_left == 0) continue;
    const TermId condition = arena_[operand].operands[0];
    const auto arm = [&](unsigned which) {
      std::array<TermId, 3> chosen = operands;
      for (TermId& other : chosen) {
        if (other != kNoTerm && is(other, Select) && arena_[other].operands[0] == condition) {
          other = arena_[other].operands[which];
        }
      }
      return float_operation(primitive, chosen, width, selects_left - 1);
    };
    const TermId when_true = arm(1);
    return select(condition, when_true, arm(2));
  }
  if (width != 0) return arena_.convert(primitive, operands[0], width);
  return float_identity(primitive, operands[0], operands[1], operands[2]);
}

TermId Normalizer::float_identity(Primitive primitive, TermId a, TermId b, TermId c) {
  const FloatFormat format{arena_.width(a)};
  if (primitive == FNeg && is(a, FNeg)) return arena_[a].operands[0];
  if (primitive == FAdd && a == b)
    return float_identity(FMul, a, number(a, format.power_of_two(1)), c);
  if (primitive != FMul && primitive != FFma) return arena_.make(primitive, a, b, c);

  // The sign of a product goes on its first factor.
  bool is_negated = false;
  for (TermId* factor : {&a, &b}) {
    if (!is(*factor, FNeg) && arena_.constant_value(*factor).value_or(0) < format.sign()) continue;
    *factor = float_identity(FNeg, *factor, kNoTerm, kNoTerm);
    is_negated = !is_negated;
  }
  if (std::pair(is(b, Constant), b) < std::pair(is(a, Constant), a)) std::swap(a, b);
  if (is_negated) a = arena_.make(FNeg, a);
  if (primitive == FFma && b == number(b, format.power_of_two(0)))
    return float_identity(FAdd, a, c, kNoTerm);
  return arena_.make(primitive, a, b, c);
}

TermId Normalizer::bit(TermId a, unsigned place) {
  const Term term = arena_[a];
  const auto [x, y, z] = term.operands;
  if (place >= term.width) return kFalse;
  if (place == 0) return convert(Trunc, a, 1);
  const auto bit_of = [&](TermId word) {
    return truncate(arena_.with_constant(LShr, word, place), 1);
  };
  switch (term.primitive) {
    case Not: return complement(bit_of(x));
    case And:
    case Or:
    case Xor: {
      const TermId first = bit_of(x);
      return make(term.primitive, first, bit_of(y));
    }
    case Select: {
      const TermId first = bit_of(y);
      return select(x, first, bit_of(z));
    }
    case Zext: return bit(x, place);
    case Shl:
      if (is(y, Constant))
        return arena_[y].value > place ? kFalse : bit(x, place - low_half(arena_[y].value));
      [[fallthrough]];
    default: return arena_.convert(Trunc, arena_.with_constant(LShr, a, place), 1);
  }
}

// The low bits of a sum or a product depend only on the low bits of its operands.
TermId Normalizer::truncate(TermId a, unsigned width) {
  const std::uint64_t key = std::uint64_t{a} << 8 | width;
  if (const auto known = truncations_.find(key); known != truncations_.end()) return known->second;
  const Term term = arena_[a];
  const auto [x, y, z] = term.operands;
  TermId result = kNoTerm;
  if (is(a, Zext) || is(a, Sext) || is(a, Trunc)) {
    result = convert(term.primitive, x, width);
  } else if (term.primitive == Select) {
    result = select(x, truncate(y, width), truncate(z, width));
  } else if (is_arithmetic(a) || is(a, And) || is(a, Or) || is(a, Xor)) {
    result = make(term.primitive, truncate(x, width), truncate(y, width));
  } else if (width == 1 && term.primitive == LShr && is(y, Constant)) {
    result = bit(x, static_cast<unsigned>(std::min<Wide>(arena_[y].value, kMaxWidth)));
  } else if (term.primitive == Not) {
    result = complement(truncate(x, width));
  } else if (term.primitive == Shl && is(y, Constant)) {
    result = make(Shl, truncate(x, width),
                  arena_.constant(width, std::min<Wide>(arena_[y].value, width)));
  } else {
    result = arena_.convert(Trunc, a, width);
  }
  return truncations_[key] = result;
}

}  // namespace surefold
