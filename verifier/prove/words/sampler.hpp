// Looks for a model among corner values and seeded random ones. It can only ever find one.
#pragma once

#include <vector>

#include "prove/decide.hpp"
#include "term/compile.hpp"

namespace surefold {

class Sampler {
 public:
  Sampler(const TermArena& arena, TermId claim);

  // Tries `count` more inputs.
  Decision search(unsigned count);

  // Draws a value for each input.
  void draw_all(std::vector<Wide>& inputs);
  // A value that is often a corner, a constant of the claim, or close to `neighbour`.
  Wide draw(unsigned width, Wide neighbour);
  std::uint64_t random();

 private:
  template <class Word>
  Decision search_with(unsigned count);
  Wide draw_uncut(unsigned width, Wide neighbour);
  Wide draw_float(FloatFormat format, Wide neighbour);

  Program program_;
  std::vector<unsigned> widths_;
  std::vector<Wide> constants_;
  bool has_floats_ = false;
  std::uint64_t state_ = 0;
};

}  // namespace surefold
