#include "runtime/primitives.hpp"

#include <gtest/gtest.h>

namespace surefold {
namespace {

using enum Primitive;

Wide at(unsigned width, Primitive primitive, Wide a, Wide b = 0) {
  return evaluate<Wide>(primitive, width, width, a, b);
}

TEST(Primitives, DivisionByZeroFollowsSmtLib) {
  EXPECT_TRUE(at(7, UDiv, 5, 0) == 0x7f);
  EXPECT_TRUE(at(7, URem, 5, 0) == 5);
  EXPECT_TRUE(at(7, SDiv, 5, 0) == 0x7f);
  EXPECT_TRUE(at(7, SDiv, 0x7b, 0) == 1);
  EXPECT_TRUE(at(7, SRem, 0x7b, 0) == 0x7b);
}

TEST(Primitives, MinimumOverMinusOneWraps) {
  for (const unsigned width : {1U, 7U, 64U, 128U}) {
    const Wide minimum = Wide{1} << (width - 1);
    EXPECT_TRUE(at(width, SDiv, minimum, ones(width)) == minimum) << width;
    EXPECT_TRUE(at(width, SRem, minimum, ones(width)) == 0) << width;
  }
}

TEST(Primitives, OversizedShiftsMoveEveryBitOut) {
  EXPECT_TRUE(at(7, Shl, 1, 7) == 0);
  EXPECT_TRUE(at(128, LShr, ones(128), Wide{1} << 64) == 0);
  EXPECT_TRUE(at(7, AShr, 0x40, 100) == 0x7f);
}

TEST(Primitives, HighProductsReachTheWidestWord) {
  for (const unsigned width : {7U, 64U, 100U, 128U}) {
    EXPECT_TRUE(at(width, UMulHigh, ones(width), ones(width)) == ones(width) - 1) << width;
    EXPECT_TRUE(at(width, SMulHigh, ones(width), ones(width)) == 0) << width;
    EXPECT_TRUE(at(width, SMulHigh, ones(width), 2) == ones(width)) << width;
  }
}

TEST(Primitives, ScansCountWithinTheWidth) {
  EXPECT_TRUE(at(7, Clz, 0) == 7);
  EXPECT_TRUE(at(7, Ctz, 0) == 7);
  EXPECT_TRUE(at(128, Clz, 1) == 127);
  EXPECT_TRUE(at(128, Ctz, Wide{1} << 100) == 100);
  EXPECT_TRUE(at(32, Reverse, 0x12345678) == 0x1e6a2c48);
}

}  // namespace
}  // namespace surefold
