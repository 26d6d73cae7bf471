// Gates over literals: the vocabulary that circuits and decision diagrams share.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

namespace surefold {

// A node's number times two, plus one if negated. Node 0 is false.
using Bit = std::uint32_t;
inline constexpr Bit kZero = 0;
inline constexpr Bit kOne = 1;
inline constexpr Bit kNoBit = ~Bit{0};

constexpr Bit flip(Bit bit) { return bit ^ 1; }
constexpr std::uint32_t node_of(Bit bit) { return bit >> 1; }
constexpr bool is_negated(Bit bit) { return (bit & 1) != 0; }

enum class GateKind : std::uint32_t { Variable, And, Xor, Ite, Majority };

struct Gate {
  GateKind kind;
  std::array<Bit, 3> in;  // unused ones are kZero

  friend bool operator==(const Gate&, const Gate&) = default;
};

inline std::size_t hash_triple(std::uint64_t a, std::uint64_t b, std::uint64_t c) {
  return ((a << 32 | b) * 0x9e3779b97f4a7c15 + c * 0xc2b2ae3d27d4eb4f) >> 35;
}

inline std::size_t hash(const Gate& gate) {
  return hash_triple(gate.in[0], gate.in[1], gate.in[2] * 8 + static_cast<unsigned>(gate.kind));
}

// A gate is either `settled`, or its canonical form `gate`; either is then xored with `negated`.
struct ReducedGate {
  Gate gate = {};
  Bit settled = kNoBit;
  Bit negated = 0;
};

namespace detail {

inline ReducedGate reduce_and(Bit a, Bit b, Bit negated) {
  if (a > b) std::swap(a, b);
  if (a == kZero || a == flip(b)) return {.settled = kZero, .negated = negated};
  if (a == kOne || a == b) return {.settled = b, .negated = negated};
  return {.gate = {GateKind::And, {a, b, kZero}}, .negated = negated};
}

inline ReducedGate reduce_or(Bit a, Bit b) { return reduce_and(flip(a), flip(b), 1); }

inline ReducedGate reduce_xor(Bit a, Bit b) {
  const Bit negated = (a ^ b) & 1;
  const Bit low = std::min(a, b) & ~1U;
  const Bit high = std::max(a, b) & ~1U;
  if (low == high) return {.settled = kZero, .negated = negated};
  if (low == kZero) return {.settled = high, .negated = negated};
  return {.gate = {GateKind::Xor, {low, high, kZero}}, .negated = negated};
}

inline ReducedGate reduce_ite(Bit condition, Bit a, Bit b) {
  if (is_negated(condition)) {
    condition = flip(condition);
    std::swap(a, b);
  }
  if (condition == kZero || a == b) return {.settled = b};
  if (a == kOne || a == condition) return reduce_or(condition, b);
  if (a == kZero || a == flip(condition)) return reduce_and(flip(condition), b, 0);
  if (b == kZero || b == condition) return reduce_and(condition, a, 0);
  if (b == kOne || b == flip(condition)) return reduce_or(flip(condition), a);
  if (a == flip(b)) return reduce_xor(condition, b);
  const Bit negated = a & 1;
  return {.gate = {GateKind::Ite, {condition, a ^ negated, b ^ negated}}, .negated = negated};
}

inline ReducedGate reduce_majority(Bit a, Bit b, Bit c) {
  if (a > b) std::swap(a, b);
  if (b > c) std::swap(b, c);
  if (a > b) std::swap(a, b);
  if (a == b || b == c) return {.settled = b};
  if (a == flip(b)) return {.settled = c};
  if (b == flip(c)) return {.settled = a};
  if (a == kZero) return reduce_and(b, c, 0);
  if (a == kOne) return reduce_or(b, c);
  const Bit negated = a & 1;
  return {.gate = {GateKind::Majority, {a ^ negated, b ^ negated, c ^ negated}},
          .negated = negated};
}

}  // namespace detail

inline ReducedGate reduce(const Gate& gate) {
  const auto [a, b, c] = gate.in;
  switch (gate.kind) {
    case GateKind::And: return detail::reduce_and(a, b, 0);
    case GateKind::Xor: return detail::reduce_xor(a, b);
    case GateKind::Ite: return detail::reduce_ite(a, b, c);
    default: return detail::reduce_majority(a, b, c);
  }
}

// A gate's truth, on each bit of its operands at once.
template <class Bits>
[[gnu::always_inline]] inline Bits gate_output(GateKind kind, Bits a, Bits b, Bits c) {
  switch (kind) {
    case GateKind::And: return a & b;
    case GateKind::Xor: return a ^ b;
    case GateKind::Ite: return (a & b) | (~a & c);
    default: return (a & b) | (c & (a | b));
  }
}

}  // namespace surefold
