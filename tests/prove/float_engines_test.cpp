// Each encoding of the float primitives is held against the evaluator.
#include <gtest/gtest.h>

#include "prove/floats/lowering.hpp"
#include "prove/ladder.hpp"
#include "prove/random_terms.hpp"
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
    const TermId lowered = lower_floats(test.arena, test.is_right(), CostlyOperations::Exact);
    ASSERT_FALSE(has_floats(test.arena, lowered));
    ASSERT_TRUE(is_model(test.arena, lowered, test.values)) << test.name << ' ' << seed;
  }
}

TEST(FloatEngines, OpaqueArithmeticLosesNoModel) {
  for (unsigned seed = 0; seed < rounds(3000); ++seed) {
    FloatCase test(seed);
    const TermId lowered = lower_floats(test.arena, test.is_right(), CostlyOperations::Opaque);
    ASSERT_EQ(climb_ladder(test.arena, test.at_values(lowered), Deadline(60)).answer,
              Answer::Possible)
        << test.name << ' ' << seed;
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
