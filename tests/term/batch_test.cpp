#include "term/batch.hpp"

#include <gtest/gtest.h>

#include "prove/random_terms.hpp"

namespace surefold {
namespace {

template <class Word>
void compare_with_evaluator(std::initializer_list<unsigned> widths) {
  for (unsigned seed = 0; seed < 1000; ++seed) {
    std::mt19937_64 random(seed);
    const unsigned width = widths.begin()[seed % widths.size()];
    TermArena arena;
    const TermId term = RandomTerms(arena, random, width, 2).grow(4);
    const Program program = compile(arena, {&term, 1});
    if (program.widest > kWordBits<Word>) continue;

    std::array<Batch<Word>, 3> inputs;
    for (Batch<Word>& batch : inputs) {
      for (Word& lane : batch.lanes) lane = static_cast<Word>(corner_or_random(random, width));
    }
    const std::array<Batches<Word>, 2> operands = {{{&inputs[0], 1}, {&inputs[2], 0}}};
    std::array<Batch<Word>, 2> results;
    BatchProgram<Word>(program).run(operands.data(), results.size(), results.data());
    for (unsigned i = 0; i < results.size() * kBatchLanes; ++i) {
      const unsigned lane = i % kBatchLanes;
      const std::array<Wide, 2> values = {inputs.at(i / kBatchLanes)[lane], inputs[2][lane]};
      ASSERT_TRUE(results.at(i / kBatchLanes)[lane] == program.run(values)[0]) << seed;
    }
  }
}

TEST(Batch, NarrowLanesAgreeWithTheEvaluator) { compare_with_evaluator<std::uint32_t>({1, 7, 32}); }
TEST(Batch, WideLanesAgreeWithTheEvaluator) { compare_with_evaluator<std::uint64_t>({7, 33, 64}); }

}  // namespace
}  // namespace surefold
