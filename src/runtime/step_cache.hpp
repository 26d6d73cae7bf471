// The automaton's steps for instructions of up to three operands, packed for the processor's cache:
// a step is three loads of a class and one of a pair of entries.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "automaton.hpp"

namespace surefold::runtime {

// What a sweep needs of a transition, once the operands' overlap is known.
struct StepResult {
  std::uint32_t transition;
  StateId state;
  std::uint32_t known;  // the routine, or kNone
  std::uint8_t phases;
  std::uint8_t reach;
};

class StepCache {
 public:
  StepCache(const Tables& tables, Automaton& automaton)
      : automaton_(automaton), classes_(tables.ops.size) {}

  [[gnu::always_inline]] StepResult step(std::uint32_t op, Type type, Slice<StateId> operands,
                                         unsigned overlap) {
    const std::vector<std::uint16_t>& classes = classes_[op];
    if (operands.size == 3 && (operands[0] | operands[1] | operands[2]) < classes.size()) {
      const std::uint64_t key = key_of(classes, type, operands, overlap);
      const Entry* pair = &entries_[index_of(key)];
      const Entry& entry = pair[pair[0].key != key];
      if (entry.key == key) {
        return {entry.transition, entry.state, entry.known - 1U, entry.phases, entry.reach};
      }
    }
    return miss(op, type, operands, overlap);
  }

 private:
  static constexpr unsigned kIndexBits = 13;
  static constexpr std::uint32_t kMostClasses = 0x7fff;

  struct Entry {
    std::uint64_t key = 0;
    std::uint16_t transition = 0;
    std::uint16_t state = 0;
    std::uint16_t known = 0;
    std::uint8_t phases = 0;
    std::uint8_t reach = 0;
  };

  // An unknown class is 0, which no entry's key has.
  static std::uint64_t key_of(const std::vector<std::uint16_t>& classes, Type type,
                              Slice<StateId> operands, unsigned overlap) {
    const std::uint32_t rest = overlap << 16 | (type.lanes - 1U) << 10 |
                               static_cast<unsigned>(type.kind) << 8 | type.width;
    return std::uint64_t{rest} << 45 | std::uint64_t{classes[operands[2]]} << 30 |
           std::uint64_t{classes[operands[1]]} << 15 | classes[operands[0]];
  }
  static std::size_t index_of(std::uint64_t key) {
    return key * 0x9e3779b97f4a7c15 >> (64 - kIndexBits) & ~std::size_t{1};
  }

  [[gnu::noinline]] StepResult miss(std::uint32_t op, Type type, Slice<StateId> operands,
                                    unsigned overlap) {
    const std::uint32_t number = automaton_.step(op, type, operands);
    const Transition& transition = automaton_.transition(number);
    const StepResult result{number, transition.state,
                            transition.signature != nullptr ? transition.signature->known : kNone,
                            static_cast<std::uint8_t>(transition.phases >> overlap * 8),
                            transition.reach};
    if (operands.size != 3 || std::max({number, result.state, result.known + 1}) > 0xffff)
      return result;
    std::vector<std::uint16_t>& classes = classes_[op];
    for (const StateId state : operands) {
      const std::uint32_t found = automaton_.class_of(op, state);
      if (found >= kMostClasses) return result;
      if (state >= classes.size())
        classes.resize(std::size_t{1} << bit_length(std::uint64_t{state}));
      classes[state] = static_cast<std::uint16_t>(found + 1);
    }
    const std::uint64_t key = key_of(classes, type, operands, overlap);
    Entry* pair = &entries_[index_of(key)];
    pair[1] = pair[0];
    pair[0] = {key,
               static_cast<std::uint16_t>(number),
               static_cast<std::uint16_t>(result.state),
               static_cast<std::uint16_t>(result.known + 1),
               result.phases,
               result.reach};
    return result;
  }

  Automaton& automaton_;
  std::vector<std::vector<std::uint16_t>> classes_;  // by operation, then by state
  std::vector<Entry> entries_ = std::vector<Entry>(std::size_t{1} << kIndexBits);
};

}  // namespace surefold::runtime
