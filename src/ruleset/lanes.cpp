#include "ruleset/lanes.hpp"

#include <algorithm>

#include "term/primitive_info.hpp"

namespace surefold {

void inherit(TermArena& arena, Lane& lane, const Lane& source) {
  if (source.poison != kFalse) lane.poison = arena.either(lane.poison, source.poison);
  if (source.arbitrary != kFalse) lane.arbitrary = arena.either(lane.arbitrary, source.arbitrary);
}

Lane select_lane(TermArena& arena, const Lane& condition, const Lane& a, const Lane& b) {
  Lane lane{arena.select(condition.bits, a.bits, b.bits),
            arena.select(condition.bits, a.poison, b.poison),
            arena.select(condition.bits, a.arbitrary, b.arbitrary),
            arena.select(condition.bits, a.is_computed, b.is_computed)};
  inherit(arena, lane, condition);
  return lane;
}

Lane apply_primitive(TermArena& arena, Primitive primitive, std::span<const Lane> operands,
                     unsigned width) {
  if (primitive == Primitive::Select) {
    return select_lane(arena, operands[0], operands[1], operands[2]);
  }
  const auto bits = [&](std::size_t i) { return i < operands.size() ? operands[i].bits : kNoTerm; };
  Lane lane{info(primitive).shape == PrimitiveShape::Convert
                ? arena.convert(primitive, bits(0), width)
                : arena.make(primitive, bits(0), bits(1), bits(2))};
  for (const Lane& operand : operands) inherit(arena, lane, operand);
  if (gives_float(primitive)) {
    const bool keeps_bits = primitive == Primitive::FNeg || primitive == Primitive::FAbs;
    lane.is_computed = keeps_bits ? operands[0].is_computed : kTrue;
    lane.is_float = true;
  }
  if (lane.arbitrary != kFalse && (primitive == Primitive::And || primitive == Primitive::Or)) {
    // One operand can settle these alone, as in `c == 0 || bsr(c) == 3`.
    const Wide settling = primitive == Primitive::And ? 0 : ones(width);
    for (const Lane& operand : operands) {
      const TermId settles = arena.both(arena.with_constant(Primitive::Eq, operand.bits, settling),
                                        arena.negation(operand.arbitrary));
      lane.arbitrary = arena.both(lane.arbitrary, arena.negation(settles));
    }
  }
  return lane;
}

Lane gather_lane(TermArena& arena, std::span<const Lane> lanes, const Lane& index) {
  Lane found{arena.constant(arena.width(lanes[0].bits), 0)};
  for (std::size_t i = 0; i < lanes.size() && i <= ones(arena.width(index.bits)); ++i) {
    found =
        select_lane(arena, {arena.with_constant(Primitive::Eq, index.bits, i)}, lanes[i], found);
  }
  inherit(arena, found, index);
  return found;
}

Lane slice_lanes(TermArena& arena, const Value& value, unsigned offset, unsigned width) {
  const unsigned lane_width = value.type.width;
  Lane slice{arena.constant(width, 0)};
  for (unsigned i = offset / lane_width; i * lane_width < offset + width; ++i) {
    const unsigned start = std::max(offset, i * lane_width);
    TermId part = arena.with_constant(Primitive::LShr, value.lanes[i].bits, start - i * lane_width);
    part = arena.convert(Primitive::Zext, part, width);
    slice.bits =
        arena.either(slice.bits, arena.with_constant(Primitive::Shl, part, start - offset));
    inherit(arena, slice, value.lanes[i]);
  }
  return slice;
}

}  // namespace surefold
