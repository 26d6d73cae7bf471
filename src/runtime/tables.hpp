// A pass as data: what `surefold gen` prints and the runtime reads. Each rule is here once for
// every instance at which it was proved, so the pass has no way to fire at another.
#pragma once

#include <cstdint>
#include <string_view>

#include "program.hpp"
#include "type.hpp"

namespace surefold::runtime {

inline constexpr std::uint32_t kNone = ~std::uint32_t{0};
inline constexpr std::uint16_t kNoPosition = 0xffff;
// Marks a float instruction as open to `approx` rules. No operation declares it.
inline constexpr FlagSet kApproxFlag = FlagSet{1} << 31;

struct Range {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

// For the rows that there are thousands of.
struct ShortRange {
  std::uint32_t first : 24;
  std::uint32_t count : 8;

  constexpr operator Range() const { return {first, count}; }
};

template <class Item>
struct Slice {
  const Item* data = nullptr;
  std::uint32_t size = 0;

  constexpr const Item* begin() const { return data; }
  constexpr const Item* end() const { return data + size; }
  constexpr const Item& operator[](std::uint32_t index) const { return data[index]; }
  constexpr Slice operator[](Range range) const { return {data + range.first, range.count}; }
};

template <class Container>
constexpr Slice<typename Container::value_type> slice_of(const Container& items) {
  return {items.data(), static_cast<std::uint32_t>(items.size())};
}

using NativeRoutine = void (*)(const std::uint64_t* inputs, std::uint64_t* results);

// One primitive, for routines that are printed as calls.
template <Primitive kPrimitive>
constexpr std::uint64_t apply(unsigned width, unsigned operand_width, std::uint64_t a,
                              std::uint64_t b = 0, std::uint64_t c = 0) {
  return evaluate<std::uint64_t>(kPrimitive, width, operand_width, a, b, c);
}

// A `Step` in less than half the room. A constant is in Tables::literals, at `a + (b << 16)`.
struct PackedStep {
  Primitive primitive;
  std::uint8_t width;
  std::uint8_t operand_width;
  std::uint16_t a;
  std::uint16_t b;
  std::uint16_t c;
};

// A straight-line program, as steps to interpret or as a function.
struct Routine {
  Range steps;
  ShortRange results;  // registers, in Tables::indices
  bool is_wide;        // needs more than 64 bits
  NativeRoutine native;
};

struct Op {
  const char* name;
  FlagSet flags;
  Range signatures;  // in Tables::indices
  bool is_commutative;
  bool is_lanewise;
};

// An operation at concrete types. That of a lane-wise operation on scalars also serves vectors.
struct Signature {
  std::uint16_t op;
  Type result;
  Range operands;  // in Tables::types
  Range items;
  std::uint32_t fold;      // every lane of every operand, to the lanes of the result
  std::uint32_t known;     // zeros and ones of each operand, to those of the result
  std::uint32_t demanded;  // likewise, then the result's demanded bits, to each operand's
  std::uint64_t legal;     // bit n: the fixed target has it on n + 1 copies of its lanes
};

// A part of some pattern, without its variables. Item 0 matches any value.
struct Item {
  enum class Kind : std::uint8_t { Any, Constant, Literal, Instruction };

  Kind kind;
  std::uint8_t count;   // of operands, or of a literal's lanes; one lane stands for all
  std::uint16_t op;     // of an Instruction
  std::uint32_t index;  // Constant: a routine that tests each lane, or kNone; Literal: into
                        // Tables::literals; Instruction: its operands' items, in Tables::indices
};

struct LiteralLane {
  std::uint64_t low;
  std::uint64_t high;
};

// The items for constants of one element type. The literals are in order of their first lane.
struct ConstantItems {
  Type element;
  Range tests;
  Range literals;
};

// A place in a pattern. Places are numbered breadth first, from the root.
struct Position {
  FlagSet flags;          // that the instruction must have
  std::uint16_t same_as;  // an earlier place that must hold the same value, or kNoPosition
  bool needs_one_use;
  // The proof saw no other flags here, and the replacement's meaning depends on that.
  bool drops_flags;
  bool keeps_flags;  // the proof allowed for any: it is an input, or `flags(t)` copies from it
  bool is_repeated;  // the replacement reads it more than once
};

// What a routine reads from a match.
struct Argument {
  enum class Kind : std::uint8_t {
    Lane,
    Zeros,
    Ones,
    IsConstant,
    MadeBy,
    OneUse,
    UsedBy,
    OnlyUsedBy,
    Demanded,
  };

  Kind kind;
  std::uint8_t lane;
  std::uint16_t position;
  Range ops;  // in Tables::indices
};

struct Call {
  std::uint32_t routine;
  Range arguments;
  Type result;
};

// One value of a replacement. These are numbered on from the pattern's positions.
struct Build {
  FlagSet flags;
  std::uint32_t operands;  // in Tables::indices
  std::uint16_t flags_from;
  bool is_constant;
};

// A `when` clause, operands first.
struct GuardStep {
  enum class Kind : std::uint8_t { True, Feature, Legal, Not, And, Or };

  Kind kind;
  std::uint32_t index;  // a feature or a signature
};

// How the operands of a pattern's root must overlap, which most candidates fail at a glance.
enum Overlap : std::uint8_t {
  kSameOperand = 1,     // a & a
  kOperandOfOther = 2,  // (a | b) & a
  kSharedOperand = 4,   // (a | b) & (a | c)
};

struct Rule {
  const char* name;
  Range positions;
  Range builds;
  std::uint32_t phases;  // a bit for each
  std::uint16_t result;  // the position or build that replaces the root
  std::uint8_t overlap;
  bool is_lanewise;
};

// A rule at one instance. These are in order of item, then of rule.
struct Rewrite {
  std::uint32_t item;
  std::uint32_t rule;
  ShortRange guard;
  ShortRange checks;  // calls that must all give true, in Tables::indices
  // For each of the rule's builds, a signature or the call that gives a constant, in
  // Tables::indices.
  std::uint32_t makers;
};

struct Feature {
  const char* name;
  Range implies;  // in Tables::indices
  bool is_on;     // on the fixed target
};

struct Tables {
  const char* dialect;
  const char* target;  // that `gen --target` fixed, or empty
  std::uint32_t phase_count;
  std::uint32_t lower_phase;
  FlagSet either_flags;  // those that allow another result, where the rest bring poison
  Slice<const char*> flag_names;
  Slice<Feature> features;
  Slice<Op> ops;
  Slice<Signature> signatures;
  Slice<Type> types;
  Slice<Item> items;
  Slice<LiteralLane> literals;
  Slice<ConstantItems> constant_items;
  Slice<Rule> rules;
  Slice<Rewrite> rewrites;
  Slice<Position> positions;
  Slice<GuardStep> guards;
  Slice<Build> builds;
  Slice<Call> calls;
  Slice<Argument> arguments;
  Slice<Routine> routines;
  Slice<PackedStep> steps;
  Slice<std::uint32_t> indices;

  // The number of an operation, or kNone.
  constexpr std::uint32_t find_op(std::string_view name) const { return find(ops, name); }
  constexpr std::uint32_t find_feature(std::string_view name) const { return find(features, name); }
  // The bit of a flag, or 0.
  constexpr FlagSet find_flag(std::string_view name) const {
    for (std::uint32_t i = 0; i < flag_names.size; ++i) {
      if (name == flag_names[i]) return FlagSet{1} << i;
    }
    return name == "approx" ? kApproxFlag : 0;
  }

 private:
  template <class Named>
  static constexpr std::uint32_t find(Slice<Named> all, std::string_view name) {
    for (std::uint32_t i = 0; i < all.size; ++i) {
      if (name == all[i].name) return i;
    }
    return kNone;
  }
};

}  // namespace surefold::runtime
