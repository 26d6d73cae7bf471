#pragma once

#include <memory>

#include "synth/constants.hpp"
#include "synth/kernels.hpp"

namespace surefold {

enum class Reach : std::uint8_t {
  Chains,  // each instruction uses the one before, and shifts only by an input or a constant
  All,
  AllWithUnknownConstant,  // one more constant, anywhere, may have any value
};

// One pass of the search: all programs up to a cost, over one pool of constants.
struct SearchSpace {
  const Specification& specification;
  std::span<const Kernel> kernels;
  std::vector<PoolConstant> constants;
  unsigned cost;
  Reach reach;
  std::span<const Code> rejected;
};

// Finds programs that agree with every sample. A space is divided into parts by the first
// instruction, in an order that more samples do not change. For one thread.
class Enumerator {
 public:
  virtual ~Enumerator() = default;

  virtual std::size_t parts() const = 0;
  // Gives up as soon as `should_stop` does.
  virtual std::optional<Code> search(std::size_t part,
                                     const std::function<bool()>& should_stop) = 0;
};

std::unique_ptr<Enumerator> make_enumerator(const SearchSpace& space);

}  // namespace surefold
