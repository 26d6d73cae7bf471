#include "prove/words/sampler.hpp"

#include <algorithm>

#include "prove/time_limit.hpp"

namespace surefold {

Sampler::Sampler(const TermArena& arena, TermId claim)
    : program_(compile(arena, {&claim, 1})), constants_{0} {
  for (const TermId input : arena.inputs()) widths_.push_back(arena.width(input));
  for (const Step& step : program_.steps) {
    if (step.primitive == Primitive::Constant) constants_.push_back(join_halves(step.b, step.a));
    has_floats_ = has_floats_ || is_float(step.primitive);
  }
}

Decision Sampler::search(unsigned count) {
  return program_.widest <= 64 ? search_with<std::uint64_t>(count) : search_with<Wide>(count);
}

template <class Word>
Decision Sampler::search_with(unsigned count) {
  std::vector<Wide> drawn;
  std::vector<Word> inputs(widths_.size());
  std::vector<Word> registers(program_.steps.size());
  for (unsigned sample = 0; sample < count; ++sample) {
    count_steps(registers.size());
    draw_all(drawn);
    std::ranges::copy(drawn, inputs.begin());
    run_steps(program_.steps.data(), registers.size(), inputs.data(), registers.data());
    if (registers[program_.results[0]] != 0) {
      return {Answer::Possible, {inputs.begin(), inputs.end()}};
    }
  }
  return {};
}

void Sampler::draw_all(std::vector<Wide>& inputs) {
  inputs.resize(widths_.size());
  for (std::size_t i = 0; i < inputs.size(); ++i)
    inputs[i] = draw(widths_[i], inputs[random() % (i + 1)]);
}

Wide Sampler::draw(unsigned width, Wide neighbour) {
  return draw_uncut(width, neighbour) & ones(width);
}

Wide Sampler::draw_uncut(unsigned width, Wide neighbour) {
  if (has_floats_ && is_float_width(width) && random() % 4 != 0)
    return draw_float({width}, neighbour);
  const std::uint64_t dice = random();
  const Wide nudge = Wide{dice >> 8 & 1} - (dice >> 9 & 1);
  const Wide one_bit = Wide{1} << (dice >> 16) % width;
  const Wide noise = join_halves(width > 64 ? random() : 0, random());
  switch (dice % 16) {
    case 0: return 0;
    case 1: return nudge;
    case 2: return (Wide{1} << (width - 1)) + nudge;
    case 3: return one_bit;
    case 4: return one_bit + nudge;
    case 5: return nudge - one_bit;
    case 6: return noise % (2 * width + 1);
    case 7: return constants_[(dice >> 16) % constants_.size()] + nudge;
    case 8: return neighbour + nudge;
    case 9: return nudge - neighbour;
    case 10: return noise & (one_bit - 1);
    case 11: {
      // The same corner in each byte or half-word, for operations on packed fields.
      const unsigned field = 8U << (dice >> 10 & 1);
      return ~Wide{0} / ones(field) *
             (((Wide{dice >> 11 & 1} << (field - 1)) + nudge) & ones(field));
    }
    default: return noise;
  }
}

Wide Sampler::draw_float(FloatFormat format, Wide neighbour) {
  const std::uint64_t dice = random();
  const Wide sign = (dice >> 8 & 1) != 0 ? format.sign() : 0;
  const Wide nudge = (dice >> 9 & 1) != 0 ? Wide{dice >> 10 & 1} - (dice >> 11 & 1) : 0;
  const Wide near_one = format.power_of_two(static_cast<int>(dice >> 12 & 3) - 1);
  const Wide fraction = random() & ones(format.fraction_bits());
  switch (dice % 12) {
    case 0: return sign;
    case 1: return sign | format.infinity();
    case 2: return sign | format.nan();
    case 3: return sign | (near_one + nudge);
    case 4: return sign | near_one | (fraction & ~ones(format.fraction_bits() - 3));
    case 5: return sign | (format.infinity() - 1 - (dice >> 12 & 1) * fraction);
    case 6: return sign | fraction >> (dice >> 12) % format.fraction_bits();
    case 7: return sign ^ (neighbour + nudge);
    case 8: return sign ^ (constants_[(dice >> 16) % constants_.size()] + nudge);
    case 9: return sign | format.power_of_two(static_cast<int>((dice >> 12) % 30) - 14) | fraction;
    default: return sign | near_one | fraction;
  }
}

// SplitMix64: the standard engines take longer to seed than most searches take to run.
std::uint64_t Sampler::random() {
  std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
  mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
  return mixed ^ mixed >> 31;
}

}  // namespace surefold
