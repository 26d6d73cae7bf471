// Running the tables' straight-line programs.
#pragma once

#include <cstdint>
#include <vector>

#include "tables.hpp"

namespace surefold::runtime {

inline Step unpack(const PackedStep& step, Slice<LiteralLane> literals) {
  const LiteralLane operands = step.primitive == Primitive::Constant
                                   ? literals[step.a | std::uint32_t{step.b} << 16]
                                   : LiteralLane{step.a, step.b};
  return {step.primitive, step.width, step.operand_width, step.c, operands.low, operands.high};
}

class RoutineRunner {
 public:
  explicit RoutineRunner(const Tables& tables) : tables_(tables) {}

  // For a routine that is not wide. The results may overwrite the inputs.
  void run(const Routine& routine, const std::uint64_t* inputs, std::uint64_t* results) {
    if (routine.native != nullptr) return routine.native(inputs, results);
    interpret(routine, inputs, results, registers_);
  }

  // Appends the results.
  void run(std::uint32_t index, Slice<Wide> inputs, std::vector<Wide>& results) {
    const Routine& routine = tables_.routines[index];
    if (routine.is_wide) {
      results.resize(results.size() + routine.results.count);
      return interpret(routine, inputs.data, &results[results.size() - routine.results.count],
                       wide_registers_);
    }
    if (words_.size() < inputs.size + routine.results.count) {
      words_.resize(inputs.size + routine.results.count);
    }
    for (std::uint32_t i = 0; i < inputs.size; ++i) words_[i] = low_half(inputs[i]);
    run(routine, words_.data(), words_.data() + inputs.size);
    for (std::uint32_t i = 0; i < Range(routine.results).count; ++i) {
      results.push_back(words_[inputs.size + i]);
    }
  }

 private:
  const Step* unpacked(const Routine& routine) {
    if (places_.empty()) places_.resize(tables_.routines.size, kNone);
    std::uint32_t& place = places_[&routine - tables_.routines.data];
    if (place == kNone) {
      place = slice_of(steps_).size;
      for (const PackedStep& step : tables_.steps[routine.steps])
        steps_.push_back(unpack(step, tables_.literals));
    }
    return &steps_[place];
  }

  template <class Word>
  [[gnu::noinline]] void interpret(const Routine& routine, const Word* inputs, Word* results,
                                   std::vector<Word>& registers) {
    if (registers.size() < routine.steps.count) registers.resize(routine.steps.count);
    run_steps(unpacked(routine), routine.steps.count, inputs, registers.data());
    for (const std::uint32_t result : tables_.indices[routine.results]) {
      *results++ = registers[result];
    }
  }

  const Tables& tables_;
  std::vector<std::uint32_t> places_;  // of each routine in `steps_`, once it has run
  std::vector<Step> steps_;
  std::vector<std::uint64_t> words_;
  std::vector<std::uint64_t> registers_;
  std::vector<Wide> wide_registers_;
};

}  // namespace surefold::runtime
