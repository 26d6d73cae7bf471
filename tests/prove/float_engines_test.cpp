// Each encoding of the float primitives is held against the evaluator.
#include <gtest/gtest.h>

#include "prove/floats/lowering.hpp"
#include "prove/ladder.hpp"
#include "prove/random_terms.hpp"
#include "prove/words/goal.hpp"
#include "prove/z3_solver.hpp"
#include "runtime/random_floats.hpp"
#include "term/compile.hpp"

namespace surefold {
namespace {

using enum Primitive;

// One float primitive on three inputs, with values for them.
struct FloatCase {
  explicit FloatCase(unsigned seed) : random(seed) {
    const auto floats = all_primitives().subspan(static_cast<std::size_t>(FNeg));
    const PrimitiveInfo& about = floats[seed % floats.size()];
    const unsigned width = 16U << random() % 3;
    const auto bits = random_floats(random, {width});
    values.assign(bits.begin(), bits.end());
    std::array<TermId, 3> operands = {arena.input(width), arena.input(width), arena.input(width)};
    if (random() % 4 == 0) operands[1] = arena.constant(width, values[1]);
    std::fill(operands.begin() + about.arity, operands.end(), kNoTerm);
    const unsigned result_width =
        gives_float(about.primitive) ? 16U << random() % 3 : 8U << random() % 4;
    term = about.shape == PrimitiveShape::Convert
               ? arena.convert(about.primitive, operands[0], result_width)
               : arena.make(about.primitive, operands[0], operands[1], operands[2]);
    name = about.name;
  }

  TermId is_right() { return arena.with_constant(Eq, term, value_of(arena, term, values)); }

  TermId at_values(TermId claim) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      claim = arena.both(claim, arena.with_constant(Eq, arena.inputs()[i], values[i]));
    }
    return claim;
  }

  std::mt19937_64 random;
  TermArena arena;
  std::vector<Wide> values;
  TermId term;
  std::string_view name;
};

TEST(FloatEngines, LoweredTermsComputeWhatPrimitivesDo) {
  for (unsigned seed = 0; seed < rounds(3000); ++seed) {
    FloatCase test(seed);
    const TermId lowered = lower_floats(test.arena, test.is_right(), FloatDetail::Exact);
    ASSERT_FALSE(has_floats(test.arena, lowered));
    ASSERT_TRUE(is_model(test.arena, lowered, test.values)) << test.name << ' ' << seed;
  }
}

TEST(FloatEngines, OpaqueArithmeticLosesNoModel) {
  for (unsigned seed = 0; seed < rounds(3000); ++seed) {
    FloatCase test(seed);
    const TermId lowered = lower_floats(test.arena, test.is_right(), FloatDetail::Opaque);
    ASSERT_EQ(climb_ladder(test.arena, test.at_values(lowered), Deadline(60)).answer,
              Answer::Possible)
        << test.name << ' ' << seed;
  }
}

// Sums and products that share operands and feed each other, which the laws between uses speak of.
TEST(FloatEngines, LawsBetweenUsesAndRanksLoseNoModel) {
  for (unsigned seed = 0; seed < rounds(400); ++seed) {
    FloatCase test(seed);
    TermArena& arena = test.arena;
    std::vector<TermId> floats = arena.inputs();
    floats.resize(2 + seed % 2);
    const auto any = [&] {
      const TermId chosen = floats[test.random() % floats.size()];
      return test.random() % 2 == 0 ? chosen : arena.make(FNeg, chosen);
    };
    TermId claim = kTrue;
    for (int step = 0; step < 3; ++step) {
      const std::array operands = {any(), step == 0 ? any() : floats.back()};
      test.term = arena.make(test.random() % 4 == 0 ? FMul : FAdd, operands[0], operands[1]);
      if (step == 0 && seed % 3 == 0) test.term = arena.make(FFloor, operands[0]);
      floats.push_back(test.term);
      claim = arena.both(claim, test.is_right());
    }
    for (const FloatDetail detail : {FloatDetail::Order, FloatDetail::Opaque}) {
      const TermId abstract = lower_floats(arena, test.at_values(claim), detail);
      ASSERT_EQ(climb_ladder(arena, abstract, Deadline(60)).answer, Answer::Possible) << seed;
    }
  }
}

TEST(FloatEngines, NormalFormsComputeWhatTermsDo) {
  for (unsigned seed = 0; seed < rounds(3000); ++seed) {
    FloatCase test(seed);
    TermArena& arena = test.arena;
    const FloatFormat format{arena.width(arena.inputs()[0])};
    std::vector<TermId> floats = arena.inputs();
    floats.push_back(arena.constant(format.width, format.power_of_two(0)));
    const auto any = [&] { return floats[test.random() % floats.size()]; };
    for (int step = 0; step < 6; ++step) {
      const PrimitiveInfo& about =
          info(std::array{FNeg, FNeg, FAdd, FMul, FFma, FAbs, Select}.at(test.random() % 7));
      std::array operands = {any(), any(), any()};
      if (about.primitive == Select) operands[0] = arena.make(FLt, operands[0], any());
      std::fill(operands.begin() + about.arity, operands.end(), kNoTerm);
      floats.push_back(arena.make(about.primitive, operands[0], operands[1], operands[2]));
    }
    test.term = floats.back();
    Goal goal(arena, test.is_right());
    const TermId lowered = lower_floats(goal.arena(), goal.claim(), FloatDetail::Exact);
    ASSERT_TRUE(is_model(goal.arena(), lowered, test.values)) << seed;
  }
}

TEST(FloatEngines, Z3sTheoryComputesWhatPrimitivesDo) {
  for (unsigned seed = 0; seed < rounds(210); ++seed) {
    FloatCase test(seed);
    const TermId is_wrong = test.at_values(test.arena.negation(test.is_right()));
    ASSERT_EQ(solve_with_z3(test.arena, is_wrong, Deadline(60)).answer, Answer::Impossible)
        << test.name << ' ' << seed;
  }
}

}  // namespace
}  // namespace surefold
