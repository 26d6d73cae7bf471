// Evaluating a program on sixteen inputs at a time, in the processor's widest vector registers.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "term/compile.hpp"

namespace surefold {

inline constexpr unsigned kBatchLanes = 16;

// `Word` is std::uint32_t or std::uint64_t.
template <class Word>
struct alignas(64) Batch {
  std::array<Word, kBatchLanes> lanes;

  static Batch all(Word value) {
    Batch batch;
    batch.lanes.fill(value);
    return batch;
  }
  Word operator[](unsigned lane) const { return lanes[lane]; }
  friend bool operator==(const Batch&, const Batch&) = default;
};

// A run of batches, or with stride 0 one batch over and over.
template <class Word>
struct Batches {
  const Batch<Word>* first = nullptr;
  std::size_t stride = 0;
};

// For one thread at a time.
template <class Word>
class BatchProgram {
 public:
  // The program has one result, and no step wider than `Word`.
  explicit BatchProgram(const Program& program);

  void run(const Batches<Word>* inputs, std::size_t count, Batch<Word>* results);

 private:
  std::vector<Step> steps_;
  std::vector<Batch<Word>> constants_;  // by step
  std::vector<Batches<Word>> registers_;
  std::vector<Batch<Word>> scratch_;
};

// Clears each lane of `marks` whose lane of `batches` is not `wanted`. Marks are 0 or 1, and their
// sum is returned.
unsigned keep_equal(const Batch<std::uint32_t>* batches, std::size_t count, std::uint32_t wanted,
                    Batch<std::uint32_t>* marks);
unsigned keep_equal(const Batch<std::uint64_t>* batches, std::size_t count, std::uint64_t wanted,
                    Batch<std::uint64_t>* marks);

}  // namespace surefold
