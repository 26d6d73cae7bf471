#include "term/batch.hpp"

#include "support/vector_clones.hpp"

namespace surefold {
namespace {

using enum Primitive;

// The loop over lanes calls the one definition of the primitive, and the compiler vectorizes it.
template <Primitive kPrimitive, class Word>
[[gnu::always_inline]] inline void run_lanes(const Step& step, const Batches<Word>* registers,
                                             std::size_t count, Batch<Word>* results) {
  const unsigned width = step.width;
  const unsigned operand_width = step.operand_width;
  const Batches<Word> a = registers[step.a];
  const Batches<Word> b = registers[step.b];
  const Batches<Word> c = registers[step.c];
  for (std::size_t i = 0; i < count; ++i) {
    const Batch<Word>& x = a.first[i * a.stride];
    const Batch<Word>& y = b.first[i * b.stride];
    const Batch<Word>& z = c.first[i * c.stride];
    Batch<Word>& out = results[i];
#pragma omp simd
    for (unsigned lane = 0; lane < kBatchLanes; ++lane) {
      out.lanes[lane] = evaluate<Word>(kPrimitive, width, operand_width, x[lane], y[lane], z[lane]);
    }
  }
}

template <class Word>
void run_lanes_apart(const Step& step, const Batches<Word>* registers, std::size_t count,
                     Batch<Word>* results) {
  for (std::size_t i = 0; i < count; ++i) {
    for (unsigned lane = 0; lane < kBatchLanes; ++lane) {
      const auto read = [&](std::size_t index) {
        return registers[index].first[i * registers[index].stride][lane];
      };
      results[i].lanes[lane] = evaluate<Word>(step.primitive, step.width, step.operand_width,
                                              read(step.a), read(step.b), read(step.c));
    }
  }
}

template <Primitive... kVectorized, class Word>
[[gnu::always_inline]] inline void dispatch(const Step& step, const Batches<Word>* registers,
                                            std::size_t count, Batch<Word>* results) {
  const bool is_done = ((step.primitive == kVectorized &&
                         (run_lanes<kVectorized>(step, registers, count, results), true)) ||
                        ...);
  if (!is_done) run_lanes_apart(step, registers, count, results);
}

template <class Word>
[[gnu::always_inline]] inline void run_any_step(const Step& step, const Batches<Word>* registers,
                                                std::size_t count, Batch<Word>* results) {
  dispatch<Add, Sub, Mul, And, Or, Xor, Not, Shl, LShr, AShr, Eq, Ult, Slt, Select, Zext, Sext,
           Trunc>(step, registers, count, results);
}

SUREFOLD_VECTOR_CLONES void run_step(const Step& step, const Batches<std::uint32_t>* registers,
                                     std::size_t count, Batch<std::uint32_t>* results) {
  run_any_step(step, registers, count, results);
}

SUREFOLD_VECTOR_CLONES void run_step(const Step& step, const Batches<std::uint64_t>* registers,
                                     std::size_t count, Batch<std::uint64_t>* results) {
  run_any_step(step, registers, count, results);
}

template <class Word>
[[gnu::always_inline]] inline unsigned keep_any(const Batch<Word>* batches, std::size_t count,
                                                Word wanted, Batch<Word>* marks) {
  Batch<Word> sums = {};
  for (std::size_t i = 0; i < count; ++i) {
#pragma omp simd
    for (unsigned lane = 0; lane < kBatchLanes; ++lane) {
      marks[i].lanes[lane] &= batches[i][lane] == wanted ? 1 : 0;
      sums.lanes[lane] += marks[i][lane];
    }
  }
  Word total = 0;
#pragma omp simd reduction(+ : total)
  for (unsigned lane = 0; lane < kBatchLanes; ++lane) total += sums[lane];
  return static_cast<unsigned>(total);
}

SUREFOLD_VECTOR_CLONES unsigned keep(const Batch<std::uint32_t>* batches, std::size_t count,
                                     std::uint32_t wanted, Batch<std::uint32_t>* marks) {
  return keep_any(batches, count, wanted, marks);
}

SUREFOLD_VECTOR_CLONES unsigned keep(const Batch<std::uint64_t>* batches, std::size_t count,
                                     std::uint64_t wanted, Batch<std::uint64_t>* marks) {
  return keep_any(batches, count, wanted, marks);
}

}  // namespace

template <class Word>
BatchProgram<Word>::BatchProgram(const Program& program)
    : steps_(program.steps), registers_(steps_.size()) {
  // A bare input or constant is copied, so that the last step always writes the result.
  if (const Step last = steps_.back(); last.primitive == Input || last.primitive == Constant) {
    steps_.push_back({Zext, last.width, last.width, 0, steps_.size() - 1, 0});
    registers_.emplace_back();
  }
  for (const Step& step : steps_) constants_.push_back(Batch<Word>::all(static_cast<Word>(step.a)));
}

template <class Word>
void BatchProgram<Word>::run(const Batches<Word>* inputs, std::size_t count, Batch<Word>* results) {
  const std::size_t last = steps_.size() - 1;
  if (scratch_.size() < last * count) scratch_.resize(last * count);
  Batch<Word>* unused = scratch_.data();
  for (std::size_t i = 0; i < last; ++i) {
    const Step& step = steps_[i];
    if (step.primitive == Input) {
      registers_[i] = inputs[step.a];
    } else if (step.primitive == Constant) {
      registers_[i] = {&constants_[i], 0};
    } else {
      run_step(step, registers_.data(), count, unused);
      registers_[i] = {unused, 1};
      unused += count;
    }
  }
  run_step(steps_[last], registers_.data(), count, results);
}

template class BatchProgram<std::uint32_t>;
template class BatchProgram<std::uint64_t>;

unsigned keep_equal(const Batch<std::uint32_t>* batches, std::size_t count, std::uint32_t wanted,
                    Batch<std::uint32_t>* marks) {
  return keep(batches, count, wanted, marks);
}

unsigned keep_equal(const Batch<std::uint64_t>* batches, std::size_t count, std::uint64_t wanted,
                    Batch<std::uint64_t>* marks) {
  return keep(batches, count, wanted, marks);
}

}  // namespace surefold
