#include "prove/bits/arithmetic.hpp"

#include <bit>

namespace surefold {
namespace {

Bits shifted_left(const Bits& a, std::size_t count) {
  Bits shifted(a.size(), kZero);
  std::copy(a.begin(), a.end() - count, shifted.begin() + count);
  return shifted;
}

}  // namespace

Bits constant_bits(Wide value, std::size_t width) {
  Bits bits(width);
  for (Bit& bit : bits) {
    bit = static_cast<Bit>(value & 1);
    value >>= 1;
  }
  return bits;
}

bool is_constant(const Bits& a) {
  return std::ranges::all_of(a, [](Bit bit) { return node_of(bit) == 0; });
}

Bits inverted(Bits a) {
  for (Bit& bit : a) bit = flip(bit);
  return a;
}

Bits resized(Bits a, std::size_t width, Bit fill) {
  a.resize(width, fill);
  return a;
}

Bits Arithmetic::variables(std::size_t width) {
  Bits bits(width);
  for (Bit& bit : bits) bit = circuit_.variable();
  return bits;
}

Bits Arithmetic::bitwise(GateKind kind, Bits a, const Bits& b) {
  for (std::size_t i = 0; i < a.size(); ++i) a[i] = circuit_.make({kind, {a[i], b[i], kZero}});
  return a;
}

Bits Arithmetic::select(Bit condition, Bits a, const Bits& b) {
  for (std::size_t i = 0; i < a.size(); ++i) a[i] = circuit_.choose(condition, a[i], b[i]);
  return a;
}

Bit Arithmetic::any(const Bits& a) {
  Bit found = kZero;
  for (const Bit bit : a) found = circuit_.either(found, bit);
  return found;
}

Bit Arithmetic::equal(const Bits& a, const Bits& b) {
  return flip(any(bitwise(GateKind::Xor, a, b)));
}

// The borrow of `a - b`, from the same gates that the subtraction has.
Bit Arithmetic::less(const Bits& a, const Bits& b) {
  Bit carry = kOne;
  for (std::size_t i = 0; i < a.size(); ++i) carry = circuit_.majority(a[i], flip(b[i]), carry);
  return flip(carry);
}

Bits Arithmetic::add(Bits a, const Bits& b, Bit carry) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    const Bit sum = circuit_.differ(circuit_.differ(a[i], b[i]), carry);
    carry = circuit_.majority(a[i], b[i], carry);
    a[i] = sum;
  }
  return a;
}

// Negation flips the bits above the lowest one.
Bits Arithmetic::negate_if(Bit negate, Bits a) {
  Bit has_one_below = kZero;
  for (Bit& bit : a) {
    const Bit flips = circuit_.both(negate, has_one_below);
    has_one_below = circuit_.either(has_one_below, bit);
    bit = circuit_.differ(bit, flips);
  }
  return a;
}

Bits Arithmetic::multiply(const Bits& a, const Bits& b) {
  if (is_constant(b)) return multiply_by_constant(a, b);
  if (is_constant(a)) return multiply_by_constant(b, a);
  // One order for both ways round, which a narrower product of the same bits also takes.
  if (b < a) return multiply(b, a);
  Bits product(a.size(), kZero);
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (b[i] == kZero) continue;
    product =
        add(std::move(product), bitwise(GateKind::And, shifted_left(a, i), Bits(a.size(), b[i])));
  }
  return product;
}

// A run of three or more ones costs one subtraction and one addition.
Bits Arithmetic::multiply_by_constant(const Bits& a, const Bits& constant) {
  Bits product(a.size(), kZero);
  for (std::size_t start = 0; start < a.size(); ++start) {
    if (constant[start] == kZero) continue;
    const std::size_t end =
        std::find(constant.begin() + start, constant.end(), kZero) - constant.begin();
    if (end - start < 3) {
      product = add(std::move(product), shifted_left(a, start));
    } else {
      product = subtract(add(std::move(product), shifted_left(a, end)), shifted_left(a, start));
      start = end;
    }
  }
  return product;
}

// Long division. After k steps the remainder has at most k bits, so the adders grow with it.
Division Arithmetic::divide(const Bits& a, const Bits& b) {
  const std::size_t width = a.size();
  Bits has_one_from(width + 1, kZero);
  for (std::size_t i = width; i-- > 0;)
    has_one_from[i] = circuit_.either(has_one_from[i + 1], b[i]);
  Division result{Bits(width), {}};
  Bits& rest = result.remainder;
  for (std::size_t i = width; i-- > 0;) {
    rest.insert(rest.begin(), a[i]);
    const Bits divisor = resized(b, rest.size());
    const Bit fits = flip(circuit_.either(has_one_from[rest.size()], less(rest, divisor)));
    result.quotient[i] = fits;
    rest = select(fits, subtract(rest, divisor), rest);
    // The remainder is below a constant divisor, so it is no longer than that.
    if (is_constant(b) && has_one_from[0] == kOne && has_one_from[rest.size() - 1] == kZero) {
      rest.pop_back();
    }
  }
  rest.resize(width, kZero);
  return result;
}

Bits Arithmetic::shift_right(Bits a, const Bits& count, Bit fill) {
  const std::size_t stages = std::bit_width(a.size() - 1);
  for (std::size_t stage = 0; stage < stages; ++stage) {
    const std::size_t step = std::size_t{1} << stage;
    for (std::size_t i = 0; i < a.size(); ++i) {
      a[i] = circuit_.choose(count[stage], i + step < a.size() ? a[i + step] : fill, a[i]);
    }
  }
  const Bit is_oversized = any(Bits(count.begin() + stages, count.end()));
  return select(is_oversized, Bits(a.size(), fill), a);
}

Bits Arithmetic::popcount(const Bits& a) {
  if (a.size() == 1) return a;
  const auto middle = a.begin() + a.size() / 2;
  return add(resized(popcount(Bits(a.begin(), middle)), a.size()),
             resized(popcount(Bits(middle, a.end())), a.size()));
}

Bits Arithmetic::trailing_zeros(const Bits& a) {
  const std::size_t digits = std::bit_width(a.size());
  Bits count = constant_bits(a.size(), digits);
  for (std::size_t i = a.size(); i-- > 0;) count = select(a[i], constant_bits(i, digits), count);
  return resized(count, a.size());
}

}  // namespace surefold
