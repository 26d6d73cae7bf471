// Straight-line programs over the primitives: the one form that folds, conditions, constant
// expressions and known-bits transfers take.
#pragma once

#include <cstddef>
#include <cstdint>

#include "primitives.hpp"

namespace surefold {

// Step n writes register n. An Input step copies the input numbered `a`, and a Constant step holds
// its value in `a` (low half) and `b` (high half). In any other, `a`, `b` and `c` are registers.
struct Step {
  Primitive primitive;
  std::uint8_t width;
  std::uint8_t operand_width;
  std::uint32_t c;
  std::uint64_t a;
  std::uint64_t b;
};

// `registers` has room for `count` words, and `Word` holds the widest step.
template <class Word>
void run_steps(const Step* steps, std::size_t count, const Word* inputs, Word* registers) {
  for (std::size_t i = 0; i < count; ++i) {
    const Step& step = steps[i];
    if (step.primitive == Primitive::Input) {
      registers[i] = inputs[step.a];
    } else if (step.primitive == Primitive::Constant) {
      registers[i] = static_cast<Word>(join_halves(step.b, step.a));
    } else {
      registers[i] = evaluate<Word>(step.primitive, step.width, step.operand_width,
                                    registers[step.a], registers[step.b], registers[step.c]);
    }
  }
}

}  // namespace surefold
