// Running the tables' straight-line programs.
#pragma once

#include <cstdint>
#include <vector>

#include "tables.hpp"

namespace surefold::runtime {

class RoutineRunner {
 public:
  explicit RoutineRunner(const Tables& tables) : tables_(tables) {}

  // For a routine that is not wide.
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
    for (std::uint32_t i = 0; i < routine.results.count; ++i) {
      results.push_back(words_[inputs.size + i]);
    }
  }

 private:
  template <class Word>
  [[gnu::noinline]] void interpret(const Routine& routine, const Word* inputs, Word* results,
                                   std::vector<Word>& registers) const {
    if (registers.size() < routine.steps.count) registers.resize(routine.steps.count);
    run_steps(tables_.steps[routine.steps].data, routine.steps.count, inputs, registers.data());
    for (const std::uint32_t result : tables_.indices[routine.results]) {
      *results++ = registers[result];
    }
  }

  const Tables& tables_;
  std::vector<std::uint64_t> words_;
  std::vector<std::uint64_t> registers_;
  std::vector<Wide> wide_registers_;
};

}  // namespace surefold::runtime
