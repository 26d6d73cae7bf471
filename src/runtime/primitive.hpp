// The primitives that every operation is defined over. Each is total, and agrees with its
// namesake in SMT-LIB: an oversized shift moves every bit out, an unsigned division by zero gives
// all ones, and a remainder by zero gives the dividend.
#pragma once

#include <cstdint>

#include "word.hpp"

namespace surefold {

enum class Primitive : std::uint8_t {
  Input,
  Constant,
  Add,
  Sub,
  Mul,
  UMulHigh,
  SMulHigh,
  UDiv,
  URem,
  SDiv,
  SRem,
  And,
  Or,
  Xor,
  Not,
  Shl,
  LShr,
  AShr,
  Popcount,
  Clz,
  Ctz,
  Reverse,
  Eq,
  Ult,
  Slt,
  Select,
  Zext,
  Sext,
  Trunc,

  // IEEE 754 on patterns of 16, 32 or 64 bits, rounding to nearest even.
  FNeg,
  FAbs,
  FEq,
  FLt,
  FMin,  // this and FMax skip a NaN, and order -0.0 below 0.0
  FMax,
  FAdd,
  FMul,
  FDiv,
  FFma,
  FSqrt,
  FFloor,
  FCeil,
  FTrunc,
  FNearest,
  FConvert,
  FConvertToZero,
  SIntToF,
  UIntToF,
  FToSInt,  // this and FToUInt round toward zero, saturate, and give 0 for NaN
  FToUInt,
};

constexpr bool is_product_or_quotient(Primitive primitive) {
  return primitive >= Primitive::Mul && primitive <= Primitive::SRem;
}

constexpr bool is_shift(Primitive primitive) {
  return primitive >= Primitive::Shl && primitive <= Primitive::AShr;
}

constexpr bool is_float(Primitive primitive) { return primitive >= Primitive::FNeg; }

constexpr bool reads_float(Primitive primitive) {
  return is_float(primitive) && primitive != Primitive::SIntToF && primitive != Primitive::UIntToF;
}

constexpr bool is_float_to_integer(Primitive primitive) { return primitive >= Primitive::FToSInt; }

constexpr bool gives_float(Primitive primitive) {
  return is_float(primitive) && primitive != Primitive::FEq && primitive != Primitive::FLt &&
         !is_float_to_integer(primitive);
}

}  // namespace surefold
