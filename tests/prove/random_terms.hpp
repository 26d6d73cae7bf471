// Seeded random terms over every integer primitive.
#pragma once

#include <random>
#include <vector>

#include "term/arena.hpp"
#include "term/primitive_info.hpp"

namespace surefold {

// SUREFOLD_ROUNDS multiplies the number of random cases, for a longer search than CI makes.
inline unsigned rounds(unsigned usual) {
  const char* factor = std::getenv("SUREFOLD_ROUNDS");
  return factor == nullptr ? usual : usual * std::stoul(factor);
}

inline Wide corner_or_random(std::mt19937_64& random, unsigned width) {
  const Wide nudge = Wide{random() % 3} - 1;
  switch (random() % 5) {
    case 0: return nudge & ones(width);
    case 1: return ((Wide{1} << random() % width) + nudge) & ones(width);
    case 2: return ((Wide{1} << (width - 1)) + nudge) & ones(width);
    case 3: return random() % (2 * width) & ones(width);
    default: return join_halves(random(), random()) & ones(width);
  }
}

class RandomTerms {
 public:
  RandomTerms(TermArena& arena, std::mt19937_64& random, unsigned width, unsigned inputs)
      : arena_(arena), random_(random), width_(width) {
    for (unsigned i = 0; i < inputs; ++i) words_.push_back(arena.input(width));
  }

  // Builds `steps` more terms, each over earlier ones, and gives the last.
  TermId grow(unsigned steps) {
    for (unsigned i = 0; i < steps; ++i) words_.push_back(next());
    return words_.back();
  }

  TermId condition() {
    const std::array comparisons = {Primitive::Eq, Primitive::Ult, Primitive::Slt};
    const TermId compared = binary(comparisons.at(random_() % 3));
    return random_() % 2 == 0 ? compared : arena_.negation(compared);
  }

 private:
  TermId word() {
    if (random_() % 5 == 0) return arena_.constant(width_, corner_or_random(random_, width_));
    return words_[words_.size() - 1 - random_() % std::min<std::size_t>(words_.size(), 5)];
  }

  TermId binary(Primitive primitive) {
    const TermId a = word();
    return arena_.make(primitive, a, word());
  }

  Primitive extension() { return random_() % 2 == 0 ? Primitive::Zext : Primitive::Sext; }

  TermId next() {
    // Sums and products come more often, since the normalizer does most with those.
    const std::array common = {Primitive::Add, Primitive::Sub, Primitive::Mul, Primitive::Select};
    const PrimitiveInfo& about =
        random_() % 3 == 0 ? info(common.at(random_() % 4))
                           : all_primitives()[random_() % static_cast<unsigned>(Primitive::FNeg)];
    switch (about.shape) {
      case PrimitiveShape::Uniform:
        return about.arity == 1 ? arena_.make(about.primitive, word()) : binary(about.primitive);
      case PrimitiveShape::Select: {
        const std::array operands = {condition(), word(), word()};
        return arena_.select(operands[0], operands[1], operands[2]);
      }
      case PrimitiveShape::Convert: {
        const unsigned between = 1 + random_() % std::min(kMaxWidth, width_ + 2);
        const std::array conversions = {extension(), extension()};
        return arena_.convert(conversions[0], arena_.convert(conversions[1], word(), between),
                              width_);
      }
      default: {
        const TermId truth = condition();
        return arena_.convert(extension(), truth, width_);
      }
    }
  }

  TermArena& arena_;
  std::mt19937_64& random_;
  unsigned width_;
  std::vector<TermId> words_;
};

}  // namespace surefold
