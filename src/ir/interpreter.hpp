// Running a function. Memory is a flat array of bytes that starts as zeros, and a lane takes whole
// bytes, lowest first.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "ir/kernels.hpp"
#include "ir/module.hpp"

namespace surefold::ir {

using Lanes = std::vector<LaneValue>;

struct Execution {
  struct Store {
    std::uint64_t address;
    Type type;
    Lanes lanes;
  };
  Lanes result;
  std::vector<Store> stores;  // if they are recorded
  std::optional<Span> undefined_at;
  // An arbitrary result decided a branch or an address, or could have made something undefined.
  bool is_arbitrary_path = false;
};

class Interpreter {
 public:
  explicit Interpreter(const Module& module) : module_(module), kernels_(*module.rules) {}

  // `arguments` has all lanes of all parameters. Throws an InputError at a limit, or at a call to
  // a function that the module does not define.
  Execution run(const Function& function, std::span<const LaneValue> arguments);

  // An instruction is a step for each lane, or more if its definition is long.
  std::uint64_t step_limit = 50'000'000;
  bool records_stores = false;

 private:
  // Where each value's lanes are in a frame, and the kernel of each operation.
  struct Layout {
    std::vector<std::uint32_t> offsets;
    std::vector<Kernel*> kernels;
    std::vector<std::uint64_t> block_steps;
    Lanes frame;  // with the constants filled in
  };
  struct Byte {
    std::uint8_t bits = 0;
    bool is_poison = false;
    bool is_arbitrary = false;
  };
  static constexpr std::size_t kPageSize = 64;
  using Page = std::array<Byte, kPageSize>;
  class Frame;

  const Layout& layout(const Function& function);

  const Module& module_;
  Kernels kernels_;
  std::unordered_map<const Function*, Layout> layouts_;
  std::unordered_map<std::uint64_t, Page> memory_;
  Execution execution_;
  std::uint64_t steps_ = 0;
  std::size_t stack_lanes_ = 0;
};

}  // namespace surefold::ir
