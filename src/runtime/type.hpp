// The types of values, and the flags of instructions.
#pragma once

#include <cstdint>

namespace surefold {

enum class TypeKind : std::uint8_t { Void, Int, Float, Pointer };

inline constexpr unsigned kMaxLanes = 64;

struct Type {
  TypeKind kind = TypeKind::Void;
  std::uint8_t width = 0;  // of one lane, in bits
  std::uint8_t lanes = 1;

  static constexpr Type integer(unsigned bits) {
    return {TypeKind::Int, static_cast<std::uint8_t>(bits)};
  }
  static constexpr Type floating(unsigned bits) {
    return {TypeKind::Float, static_cast<std::uint8_t>(bits)};
  }
  static constexpr Type boolean() { return integer(1); }
  static constexpr Type pointer() { return {TypeKind::Pointer, 64}; }

  constexpr bool is_vector() const { return lanes > 1; }
  constexpr Type element() const { return {kind, width}; }
  constexpr Type with_lanes(unsigned count) const {
    return {kind, width, static_cast<std::uint8_t>(count)};
  }
  // A number that differs for each type, for ordering and hashing.
  constexpr std::uint32_t key() const {
    return std::uint32_t{lanes} << 16 | static_cast<std::uint32_t>(kind) << 8 | width;
  }

  friend constexpr bool operator==(Type a, Type b) { return a.key() == b.key(); }
  friend constexpr bool operator!=(Type a, Type b) { return a.key() != b.key(); }
  friend constexpr bool operator<(Type a, Type b) { return a.key() < b.key(); }
};

// One bit for each flag that a rule set declares, such as `nsw`.
using FlagSet = std::uint32_t;

}  // namespace surefold
