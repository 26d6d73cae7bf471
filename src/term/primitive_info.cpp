#include "term/primitive_info.hpp"

#include <array>

namespace surefold {
namespace {

using enum Primitive;
using Shape = PrimitiveShape;

constexpr auto kPrimitives = std::to_array<PrimitiveInfo>({
    {Input, "Input", Shape::Leaf, 0},
    {Constant, "Constant", Shape::Leaf, 0},
    {Add, "Add", Shape::Uniform, 2, true},
    {Sub, "Sub", Shape::Uniform, 2},
    {Mul, "Mul", Shape::Uniform, 2, true},
    {UMulHigh, "UMulHigh", Shape::Uniform, 2, true},
    {SMulHigh, "SMulHigh", Shape::Uniform, 2, true},
    {UDiv, "UDiv", Shape::Uniform, 2},
    {URem, "URem", Shape::Uniform, 2},
    {SDiv, "SDiv", Shape::Uniform, 2},
    {SRem, "SRem", Shape::Uniform, 2},
    {And, "And", Shape::Uniform, 2, true},
    {Or, "Or", Shape::Uniform, 2, true},
    {Xor, "Xor", Shape::Uniform, 2, true},
    {Not, "Not", Shape::Uniform, 1},
    {Shl, "Shl", Shape::Uniform, 2},
    {LShr, "LShr", Shape::Uniform, 2},
    {AShr, "AShr", Shape::Uniform, 2},
    {Popcount, "Popcount", Shape::Uniform, 1},
    {Clz, "Clz", Shape::Uniform, 1},
    {Ctz, "Ctz", Shape::Uniform, 1},
    {Reverse, "Reverse", Shape::Uniform, 1},
    {Eq, "Eq", Shape::Compare, 2, true},
    {Ult, "Ult", Shape::Compare, 2},
    {Slt, "Slt", Shape::Compare, 2},
    {Select, "Select", Shape::Select, 3},
    {Zext, "Zext", Shape::Convert, 1},
    {Sext, "Sext", Shape::Convert, 1},
    {Trunc, "Trunc", Shape::Convert, 1},
    {FNeg, "FNeg", Shape::Uniform, 1},
    {FAbs, "FAbs", Shape::Uniform, 1},
    {FEq, "FEq", Shape::Compare, 2, true},
    {FLt, "FLt", Shape::Compare, 2},
    {FMin, "FMin", Shape::Uniform, 2, true},
    {FMax, "FMax", Shape::Uniform, 2, true},
    {FAdd, "FAdd", Shape::Uniform, 2, true},
    {FMul, "FMul", Shape::Uniform, 2, true},
    {FDiv, "FDiv", Shape::Uniform, 2},
    {FFma, "FFma", Shape::Uniform, 3, true},
    {FSqrt, "FSqrt", Shape::Uniform, 1},
    {FFloor, "FFloor", Shape::Uniform, 1},
    {FCeil, "FCeil", Shape::Uniform, 1},
    {FTrunc, "FTrunc", Shape::Uniform, 1},
    {FNearest, "FNearest", Shape::Uniform, 1},
    {FConvert, "FConvert", Shape::Convert, 1},
    {FConvertToZero, "FConvertToZero", Shape::Convert, 1},
    {SIntToF, "SIntToF", Shape::Convert, 1},
    {UIntToF, "UIntToF", Shape::Convert, 1},
    {FToSInt, "FToSInt", Shape::Convert, 1},
    {FToUInt, "FToUInt", Shape::Convert, 1},
});

constexpr bool is_in_enum_order() {
  for (std::size_t i = 0; i < kPrimitives.size(); ++i) {
    if (static_cast<std::size_t>(kPrimitives[i].primitive) != i) return false;
  }
  return true;
}
static_assert(is_in_enum_order());

}  // namespace

std::span<const PrimitiveInfo> all_primitives() { return kPrimitives; }

const PrimitiveInfo& info(Primitive primitive) {
  return kPrimitives[static_cast<std::size_t>(primitive)];
}

}  // namespace surefold
