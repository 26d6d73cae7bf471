// The float primitives against this processor, and a few results worked by hand for 16 bits.
#include <gtest/gtest.h>

#include <bit>
#include <cfenv>
#include <cmath>

#include "runtime/primitives.hpp"
#include "runtime/random_floats.hpp"

namespace surefold {
namespace {

using enum Primitive;
using Word = std::uint64_t;

Word run(Primitive primitive, unsigned width, unsigned operand_width, Word a, Word b = 0,
         Word c = 0) {
  return evaluate<Word>(primitive, width, operand_width, a, b, c);
}

template <class Float>
using BitsOf = std::conditional_t<sizeof(Float) == 4, std::uint32_t, Word>;

template <class Float>
Word bits(Float value) {
  return std::isnan(value) ? low_half(FloatFormat{sizeof(Float) * 8}.nan())
                           : std::bit_cast<BitsOf<Float>>(value);
}

template <class Float>
void compare_with_processor() {
  constexpr unsigned kWidth = sizeof(Float) * 8;
  std::mt19937_64 random(kWidth);
  for (int round = 0; round < 30'000; ++round) {
    const auto [a, b, c] = random_floats(random, {kWidth});
    const auto x = std::bit_cast<Float>(static_cast<BitsOf<Float>>(a));
    const auto y = std::bit_cast<Float>(static_cast<BitsOf<Float>>(b));
    const auto z = std::bit_cast<Float>(static_cast<BitsOf<Float>>(c));
    const auto whole = static_cast<std::int64_t>(random()) >> random() % 64;
    const std::initializer_list<std::pair<Word, Word>> results = {
        {run(FAdd, kWidth, kWidth, a, b), bits(x + y)},
        {run(FMul, kWidth, kWidth, a, b), bits(x * y)},
        {run(FDiv, kWidth, kWidth, a, b), bits(x / y)},
        {run(FFma, kWidth, kWidth, a, b, c), bits(std::fma(x, y, z))},
        {run(FSqrt, kWidth, kWidth, a), bits(std::sqrt(x))},
        {run(FFloor, kWidth, kWidth, a), bits(std::floor(x))},
        {run(FCeil, kWidth, kWidth, a), bits(std::ceil(x))},
        {run(FTrunc, kWidth, kWidth, a), bits(std::trunc(x))},
        {run(FNearest, kWidth, kWidth, a), bits(std::nearbyint(x))},
        {run(FEq, 1, kWidth, a, b), x == y},
        {run(FLt, 1, kWidth, a, b), x < y},
        {run(FConvert, 32, kWidth, a), bits(static_cast<float>(x))},
        {run(FConvert, 64, kWidth, a), bits(static_cast<double>(x))},
        {run(SIntToF, kWidth, 64, whole), bits(static_cast<Float>(whole))},
        {run(UIntToF, kWidth, 64, whole), bits(static_cast<Float>(static_cast<Word>(whole)))},
    };
    for (const auto& result : results) {
      ASSERT_EQ(result.first, result.second)
          << "row " << &result - results.begin() << std::hex << ": " << a << ' ' << b << ' ' << c;
    }
    if (std::abs(x) < 0x1p63) {
      ASSERT_EQ(run(FToSInt, 64, kWidth, a), static_cast<Word>(static_cast<std::int64_t>(x)));
    }
  }
}

TEST(Floats, SinglesAgreeWithTheProcessor) { compare_with_processor<float>(); }
TEST(Floats, DoublesAgreeWithTheProcessor) { compare_with_processor<double>(); }

TEST(Floats, HalvesRoundAtTheirEnds) {
  EXPECT_EQ(run(FConvert, 16, 32, bits(65519.0F)), 0x7bffU);
  EXPECT_EQ(run(FConvert, 16, 32, bits(65520.0F)), 0x7c00U);
  EXPECT_EQ(run(FConvertToZero, 16, 32, bits(1e9F)), 0x7bffU);
  EXPECT_EQ(run(FConvert, 16, 64, bits(0x1p-25)), 0U);
  EXPECT_EQ(run(FConvert, 16, 64, bits(0x1.0000000000001p-25)), 1U);
  EXPECT_EQ(run(FAdd, 16, 16, 0x6800, 0x3c00), 0x6800U);
}

TEST(Floats, ExtremesSkipNanAndOrderZeros) {
  EXPECT_EQ(run(FMin, 16, 16, 0x0000, 0x8000), 0x8000U);
  EXPECT_EQ(run(FMax, 16, 16, 0x8000, 0x0000), 0x0000U);
  EXPECT_EQ(run(FMin, 16, 16, 0xfc01, 0x3c00), 0x3c00U);
}

TEST(Floats, ConversionsToIntegersSaturate) {
  EXPECT_EQ(run(FToSInt, 8, 32, bits(128.0F)), 0x7fU);
  EXPECT_EQ(run(FToSInt, 8, 32, bits(-128.9F)), 0x80U);
  EXPECT_EQ(run(FToUInt, 8, 32, bits(-3.0F)), 0U);
  EXPECT_EQ(run(FToUInt, 32, 16, 0x7c00), 0xffffffffU);
  EXPECT_EQ(run(FToSInt, 32, 16, 0x7e00), 0U);
}

TEST(Floats, IgnoreTheHostsRoundingMode) {
  std::fesetround(FE_UPWARD);
  const Word sum = run(FAdd, 32, 32, 0x3f800000, 1);
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(sum, 0x3f800000U);
}

}  // namespace
}  // namespace surefold
