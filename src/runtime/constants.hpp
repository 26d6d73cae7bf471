// The constants that a pass has met. A constant's state is the costly part, so it outlives a
// function, until the table would outgrow the processor's cache.
#pragma once

#include <cstdint>
#include <vector>

#include "automaton.hpp"

namespace surefold::runtime {

class Constants {
 public:
  struct Entry {
    StateId state = 0;
    std::uint32_t node = 0;  // in this function, or 0
  };

  explicit Constants(Automaton& automaton) : automaton_(automaton) {}

  void start_function() {
    for (const std::uint32_t number : met_) entries_[number].node = 0;
    met_.clear();
    if (entries_.size() <= kMostKept) return;
    numbers_.clear();
    entries_.clear();
  }

  Entry& find(Type type, const Wide* lanes) {
    std::uint32_t number = kNone;
    for (const Wide lane : Slice<Wide>{lanes, type.lanes}) {
      number = numbers_.intern(pair_of(number, type.key()), low_half(lane));
      if (type.width > 64) number = numbers_.intern(number, high_half(lane));
    }
    if (number >= entries_.size()) {
      entries_.resize(number);
      entries_.push_back({automaton_.constant_state(type, {lanes, type.lanes}), 0});
    }
    if (entries_[number].node == 0) met_.emplace_back(number);
    return entries_[number];
  }

 private:
  static constexpr std::size_t kMostKept = 2048;

  Automaton& automaton_;
  Interner numbers_;
  std::vector<Entry> entries_;
  std::vector<std::uint32_t> met_;
};

}  // namespace surefold::runtime
