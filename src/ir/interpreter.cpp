#include "ir/interpreter.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace surefold::ir {
namespace {

constexpr unsigned kDeepestCall = 2000;
constexpr std::size_t kMostStackLanes = 16'000'000;
constexpr std::size_t kMostMemory = std::size_t{64} << 20;
constexpr std::size_t kPrimitivesInAStep = 16;

// About in proportion to the time that it takes.
std::size_t steps_of(const Function& function, ValueId id, const Kernel* kernel) {
  const Type result = function.values[id].type;
  if (kernel != nullptr)
    return std::max<std::size_t>(result.lanes, kernel->work() / kPrimitivesInAStep);
  const auto words = [](Type type) { return type.lanes * (1 + type.width / 64); };
  std::size_t steps = words(result);
  for (const ValueId operand : function.operands(id)) steps += words(function.values[operand].type);
  return steps;
}

}  // namespace

class Interpreter::Frame {
 public:
  Frame(Interpreter& interpreter, const Function& function, std::span<const LaneValue> arguments,
        unsigned depth)
      : interpreter_(interpreter),
        execution_(interpreter.execution_),
        function_(function),
        layout_(interpreter.layout(function)),
        lanes_(layout_.frame),
        depth_(depth) {
    std::ranges::copy(arguments, lanes_.begin());
    interpreter_.stack_lanes_ += lanes_.size();
    interpreter_.steps_ += lanes_.size() / kPrimitivesInAStep;
  }
  ~Frame() { interpreter_.stack_lanes_ -= lanes_.size(); }

  Lanes run() {
    for (BlockId previous = 0, block = 0;;) {
      const std::vector<ValueId>& code = function_.blocks[block].code;
      if ((interpreter_.steps_ += layout_.block_steps[block]) > interpreter_.step_limit) {
        throw InputError(function_.name,
                         fmt::format("still running after {} steps", interpreter_.step_limit));
      }
      for (std::size_t i = enter(code, previous); i + 1 < code.size(); ++i) {
        execute(code[i]);
        if (execution_.undefined_at) return {};
      }
      const ValueId last = code.back();
      gather(last);
      const Kind kind = function_.values[last].kind;
      if (kind == Kind::Return) return operands_;
      const bool is_second = kind == Kind::Branch && steer(last) == 0;
      if (execution_.undefined_at) return {};
      previous = std::exchange(block, function_.targets(last)[is_second ? 1 : 0]);
    }
  }

 private:
  std::span<LaneValue> lanes(ValueId id) {
    return std::span(lanes_).subspan(layout_.offsets[id], function_.values[id].type.lanes);
  }

  void gather(ValueId id) {
    operands_.clear();
    for (const ValueId operand : function_.operands(id)) append(operand);
  }
  void append(ValueId id) {
    for (const LaneValue& lane : lanes(id)) operands_.push_back(lane);
  }

  // Phis take their values all at once. Returns how many there are.
  std::size_t enter(const std::vector<ValueId>& code, BlockId from) {
    operands_.clear();
    std::size_t count = 0;
    for (; function_.values[code[count]].kind == Kind::Phi; ++count) {
      const std::span<const BlockId> blocks = function_.targets(code[count]);
      append(function_.operands(code[count])[std::ranges::find(blocks, from) - blocks.begin()]);
    }
    auto incoming = operands_.begin();
    for (std::size_t i = 0; i < count; ++i) {
      for (LaneValue& lane : lanes(code[i])) lane = *incoming++;
    }
    return count;
  }

  // The first operand, as a condition or an address.
  std::uint64_t steer(ValueId id) {
    if (operands_[0].is_poison) execution_.undefined_at = function_.span(id);
    execution_.is_arbitrary_path |= operands_[0].is_arbitrary;
    return low_half(operands_[0].bits);
  }

  void execute(ValueId id) {
    gather(id);
    switch (function_.values[id].kind) {
      case Kind::Load: return load(id);
      case Kind::Store: return store(id);
      case Kind::Call: return call(id);
      default:
        execution_.is_arbitrary_path |= layout_.kernels[id]->can_be_undefined() &&
                                        std::ranges::any_of(operands_, &LaneValue::is_arbitrary);
        if (!layout_.kernels[id]->run(operands_, lanes(id))) {
          execution_.undefined_at = function_.span(id);
        }
    }
  }

  Byte read(std::uint64_t address) const {
    const auto page = interpreter_.memory_.find(address / kPageSize);
    return page == interpreter_.memory_.end() ? Byte{} : page->second[address % kPageSize];
  }

  Byte& place(std::uint64_t address, ValueId store) {
    Page& page = interpreter_.memory_[address / kPageSize];
    if (interpreter_.memory_.size() * page.size() > kMostMemory) {
      throw InputError(function_.span(store),
                       fmt::format("this run writes to more than {} MiB", kMostMemory >> 20));
    }
    return page[address % page.size()];
  }

  void load(ValueId id) {
    const unsigned width = function_.values[id].type.width;
    std::uint64_t address = steer(id);
    for (LaneValue& lane : lanes(id)) {
      lane = {};
      for (unsigned bit = 0; bit < width; bit += 8) {
        const Byte byte = read(address++);
        lane = {(lane.bits | Wide{byte.bits} << bit) & ones(width),
                lane.is_poison || byte.is_poison, lane.is_arbitrary || byte.is_arbitrary};
      }
    }
  }

  void store(ValueId id) {
    const Type type = function_.values[function_.operands(id)[1]].type;
    std::uint64_t address = steer(id);
    for (const LaneValue& lane : std::span(operands_).subspan(1)) {
      for (unsigned bit = 0; bit < type.width; bit += 8) {
        place(address++, id) = {static_cast<std::uint8_t>(lane.bits >> bit), lane.is_poison,
                                lane.is_arbitrary};
      }
    }
    if (interpreter_.records_stores) {
      execution_.stores.push_back(
          {low_half(operands_[0].bits), type, {operands_.begin() + 1, operands_.end()}});
    }
  }

  void call(ValueId id) {
    const Module& module = interpreter_.module_;
    const Module::Callee& callee = module.callees[function_.values[id].index];
    if (callee.function == runtime::kNone) {
      throw InputError(
          function_.span(id),
          fmt::format("cannot run `{}`, which this file does not define", callee.name));
    }
    if (depth_ == kDeepestCall) {
      throw InputError(function_.span(id), fmt::format("calls nest over {} deep", kDeepestCall));
    }
    if (interpreter_.stack_lanes_ > kMostStackLanes) {
      throw InputError(function_.span(id),
                       fmt::format("the calls under way hold over {} values", kMostStackLanes));
    }
    const Lanes result =
        Frame(interpreter_, module.functions[callee.function], operands_, depth_ + 1).run();
    std::ranges::copy(result, lanes(id).begin());
  }

  Interpreter& interpreter_;
  Execution& execution_;
  const Function& function_;
  const Layout& layout_;
  Lanes lanes_;
  Lanes operands_;
  unsigned depth_;
};

const Interpreter::Layout& Interpreter::layout(const Function& function) {
  Layout& found = layouts_[&function];
  if (!found.offsets.empty()) return found;
  for (const Instruction& value : function.values) {
    found.offsets.push_back(found.frame.size());
    found.frame.resize(found.frame.size() + value.type.lanes);
  }
  for (const ValueId id : function.constants) {
    std::ranges::transform(function.lanes(id), found.frame.begin() + found.offsets[id],
                           [](Wide bits) { return LaneValue{bits}; });
  }
  found.kernels.resize(function.values.size());
  for (const Block& block : function.blocks) {
    std::uint64_t& steps = found.block_steps.emplace_back();
    for (const ValueId id : block.code) {
      const Instruction& value = function.values[id];
      if (value.kind == Kind::Operation) {
        found.kernels[id] =
            &kernels_.get(value.index, value.flags, value.type, function.operand_types(id));
      }
      steps += steps_of(function, id, found.kernels[id]);
    }
  }
  return found;
}

Execution Interpreter::run(const Function& function, std::span<const LaneValue> arguments) {
  memory_.clear();
  execution_ = {};
  steps_ = 0;
  execution_.result = Frame(*this, function, arguments, 0).run();
  return std::move(execution_);
}

}  // namespace surefold::ir
