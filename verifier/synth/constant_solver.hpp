// Solves for one unknown constant of a program, knowing nothing of its operations but their
// results. Two strategies cover what code does with constants. Where low bits depend only on low
// bits (sums, products, masks), the constant is fixed from its low end. Where the result only grows
// or only shrinks with it (a product's high bits, a bound), it is found by bisection.
#pragma once

#include "synth/value_stack.hpp"

namespace surefold {

template <class Word>
class ConstantSolver {
 public:
  ConstantSolver(ValueStack<Word>& stack, std::span<const Move> tail, unsigned width)
      : stack_(stack), tail_(tail), width_(width) {}

  std::optional<Code> solve() {
    const Values at_zero = stack_.run(tail_, 0);
    if (auto found = from_low_end(at_zero)) return found;
    return by_bisection(order_of(at_zero, stack_.target()));
  }

 private:
  using Values = Batch<Word>;
  enum Order : unsigned { kEqual = 0, kBelow = 1, kAbove = 2, kMixed = 3 };

  Word differences(const Values& values) const {
    Word bits = 0;
    for (unsigned lane = 0; lane < kBatchLanes; ++lane)
      bits |= values[lane] ^ stack_.target()[lane];
    return bits;
  }

  static unsigned order_of(const Values& values, const Values& target) {
    unsigned order = kEqual;
    for (unsigned lane = 0; lane < kBatchLanes; ++lane) {
      order |= (values[lane] < target[lane] ? kBelow : kEqual) |
               (values[lane] > target[lane] ? kAbove : kEqual);
    }
    return order;
  }

  // Mends the lowest wrong bit of the result by the constant's bit in that place.
  std::optional<Code> from_low_end(const Values& at_zero) {
    Word constant = 0;
    for (Word wrong = differences(at_zero); wrong != 0;) {
      const Word lowest = wrong & -wrong;
      constant = (constant | lowest) & ones<Word>(width_);
      wrong = differences(stack_.run(tail_, constant));
      if ((wrong & (lowest | (lowest - 1))) != 0) return std::nullopt;
    }
    return stack_.survivor(tail_, constant);
  }

  unsigned order_at(Word constant) {
    unsigned order = kEqual;
    for (std::size_t block = 0; block < stack_.blocks() && order == kEqual; ++block) {
      order = order_of(stack_.run(tail_, constant, block), stack_.target(block));
    }
    return order;
  }

  // Doubles the constant until the result is no longer on the side that it started on.
  std::optional<Code> by_bisection(unsigned start) {
    if (start == kMixed) return std::nullopt;
    if (start == kEqual) start = order_at(0);
    Word low = 0;
    Word high = 1;
    unsigned order = start;
    for (; (order = order_at(high)) == start; high = high << 1 | 1) {
      if (high == ones<Word>(width_)) return std::nullopt;
      low = high;
    }
    while (order != kEqual && order != kMixed && high - low > 1) {
      const Word middle = low + (high - low) / 2;
      order = order_at(middle);
      (order == start ? low : high) = middle;
    }
    return order == kEqual ? stack_.survivor(tail_, high) : std::nullopt;
  }

  ValueStack<Word>& stack_;
  std::span<const Move> tail_;
  unsigned width_;
};

}  // namespace surefold
