// Numbers keys from 0, in the order in which they are first seen.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "tables.hpp"

namespace surefold::runtime {

constexpr std::uint64_t pair_of(std::uint32_t high, std::uint32_t low) {
  return std::uint64_t{high} << 32 | low;
}

class Interner {
 public:
  std::uint32_t size() const { return size_; }
  void clear() {
    if (slots_.size() > kLargestReused) *this = Interner();
    slots_.assign(slots_.size(), Slot{});
    size_ = 0;
  }

  std::uint32_t intern(std::uint64_t first, std::uint64_t second) {
    const std::uint32_t found = slot(first, second).number;
    return found != kNone ? found : add(first, second);
  }

  // A list is interned one element at a time, so its prefixes get numbers too.
  std::uint32_t intern(std::uint32_t head, const std::vector<std::uint32_t>& list) {
    std::uint32_t number = intern(pair_of(kNone, head), 0);
    for (const std::uint32_t element : list) number = intern(number, element);
    return number;
  }

 private:
  static constexpr std::size_t kLargestReused = 1 << 14;

  struct Slot {
    std::uint64_t first = 0;
    std::uint64_t second = 0;
    std::uint32_t number = kNone;
  };

  Slot& slot(std::uint64_t first, std::uint64_t second) {
    std::size_t index = (first * 0x9e3779b97f4a7c15 + second * 0xc2b2ae3d27d4eb4f) >> shift_;
    for (;; index = (index + 1) & ~std::size_t{0} >> shift_) {
      Slot& at = slots_[index];
      if (((at.first ^ first) | (at.second ^ second)) == 0 || at.number == kNone) return at;
    }
  }

  [[gnu::noinline]] std::uint32_t add(std::uint64_t first, std::uint64_t second) {
    if (std::size_t{size_} * 3 > slots_.size()) {
      std::vector<Slot> old(slots_.size() * 4);
      old.swap(slots_);
      shift_ -= 2;
      for (const Slot& kept : old) {
        if (kept.number != kNone) slot(kept.first, kept.second) = kept;
      }
    }
    slot(first, second) = {first, second, size_};
    return size_++;
  }

  std::vector<Slot> slots_ = std::vector<Slot>(256);
  unsigned shift_ = 64 - 8;
  std::uint32_t size_ = 0;
};

}  // namespace surefold::runtime
