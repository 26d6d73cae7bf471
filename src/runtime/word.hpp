// Bit patterns of 1 to 128 bits. A value sits in the low bits of a word, and the rest is zero.
#pragma once

#include <cstdint>

namespace surefold {

__extension__ using Wide = unsigned __int128;
inline constexpr unsigned kMaxWidth = 128;

template <class Word>
inline constexpr unsigned kWordBits = sizeof(Word) * 8;

template <class Word = Wide>
constexpr Word ones(unsigned count) {
  return count >= kWordBits<Word> ? ~Word{0} : (Word{1} << count) - 1;
}

template <class Word>
constexpr bool sign_of(Word value, unsigned width) {
  return ((value >> (width - 1)) & 1) != 0;
}

// Copies the sign into every bit of the word above `width`.
template <class Word>
constexpr Word sign_extend(Word value, unsigned width) {
  const Word sign = Word{1} << (width - 1);
  return (value ^ sign) - sign;
}

constexpr std::uint64_t low_half(Wide value) { return static_cast<std::uint64_t>(value); }
constexpr std::uint64_t high_half(Wide value) { return static_cast<std::uint64_t>(value >> 64); }
constexpr Wide join_halves(std::uint64_t high, std::uint64_t low) { return Wide{high} << 64 | low; }

constexpr unsigned count_ones(std::uint64_t value) {
  return static_cast<unsigned>(__builtin_popcountll(value));
}
constexpr unsigned count_ones(Wide value) {
  return count_ones(low_half(value)) + count_ones(high_half(value));
}

// The number of bits up to and including the highest one.
constexpr unsigned bit_length(std::uint64_t value) {
  return value == 0 ? 0 : 64 - static_cast<unsigned>(__builtin_clzll(value));
}
constexpr unsigned bit_length(Wide value) {
  return high_half(value) != 0 ? 64 + bit_length(high_half(value)) : bit_length(low_half(value));
}

template <class Word>
constexpr unsigned trailing_zeros(Word value, unsigned width) {
  return value == 0 ? width : bit_length(value & (~value + 1)) - 1;
}

constexpr std::uint64_t reverse_word(std::uint64_t value) {
  value = (value & 0x5555555555555555) << 1 | (value >> 1 & 0x5555555555555555);
  value = (value & 0x3333333333333333) << 2 | (value >> 2 & 0x3333333333333333);
  value = (value & 0x0f0f0f0f0f0f0f0f) << 4 | (value >> 4 & 0x0f0f0f0f0f0f0f0f);
  return __builtin_bswap64(value);
}
constexpr Wide reverse_word(Wide value) {
  return join_halves(reverse_word(low_half(value)), reverse_word(high_half(value)));
}

template <class Word>
constexpr Word quotient(Word a, Word b, unsigned width) {
  return b == 0 ? ones<Word>(width) : a / b;
}

template <class Word>
constexpr Word remainder_of(Word a, Word b) {
  return b == 0 ? a : a % b;
}

// Bits `width` and up of the unsigned product.
constexpr std::uint64_t high_product(std::uint64_t a, std::uint64_t b, unsigned width) {
  return low_half(Wide{a} * b >> width);
}
constexpr Wide high_product(Wide a, Wide b, unsigned width) {
  const Wide cross = Wide{high_half(a)} * low_half(b) + high_half(Wide{low_half(a)} * low_half(b));
  const Wide other_cross = Wide{low_half(a)} * high_half(b) + low_half(cross);
  const Wide high = Wide{high_half(a)} * high_half(b) + high_half(cross) + high_half(other_cross);
  return width == kMaxWidth ? high : high << (kMaxWidth - width) | a * b >> width;
}

}  // namespace surefold
