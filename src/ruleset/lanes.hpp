// How poison and arbitrary bits travel with the lanes that a definition computes and moves.
#pragma once

#include <span>

#include "ruleset/semantics.hpp"

namespace surefold {

// A scalar stands for itself in every lane.
inline const Lane& lane_at(const Value& value, unsigned lane) {
  return value.lanes[value.lanes.size() == 1 ? 0 : lane];
}

// Makes `lane` poison or arbitrary where `source` is.
void inherit(TermArena& arena, Lane& lane, const Lane& source);

inline TermId is_nan(TermArena& arena, TermId bits) {
  return arena.negation(arena.make(Primitive::FEq, bits, bits));
}

Lane select_lane(TermArena& arena, const Lane& condition, const Lane& a, const Lane& b);
Lane apply_primitive(TermArena& arena, Primitive primitive, std::span<const Lane> operands,
                     unsigned width);
// The lane that `index` numbers, or zero past the end.
Lane gather_lane(TermArena& arena, std::span<const Lane> lanes, const Lane& index);
// `width` bits from `offset` on, of the lanes laid end to end.
Lane slice_lanes(TermArena& arena, const Value& value, unsigned offset, unsigned width);

}  // namespace surefold
