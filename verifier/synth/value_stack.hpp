// The values of the program being built, on every sample: the pool's constants, the inputs, and
// one for each instruction so far.
#pragma once

#include <algorithm>

#include "synth/enumerator.hpp"
#include "term/batch.hpp"

namespace surefold {

using Slot = std::uint16_t;

// A kernel over slots. Besides the stack's own, an operand may be one of two that are not there
// yet.
struct Move {
  static constexpr Slot kPrevious = 0xffff;  // the result of the move before
  static constexpr Slot kUnknown = 0xfffe;   // a constant to be solved for

  std::uint16_t kernel;
  std::array<Slot, kMostOperands> operands;
};

// Gives zero, or the value back.
inline bool is_trivial_on_one_value(Primitive primitive) {
  return primitive == Primitive::Sub || primitive == Primitive::Xor ||
         primitive == Primitive::And || primitive == Primitive::Or;
}

template <class Word>
class ValueStack {
 public:
  using Values = Batch<Word>;

  explicit ValueStack(const SearchSpace& searched)
      : space(searched),
        first_input(static_cast<Slot>(space.constants.size())),
        blocks_((space.specification.samples().size() + kBatchLanes - 1) / kBatchLanes) {
    for (const Kernel& kernel : space.kernels) {
      programs_.emplace_back(kernel.program);
      constants_.push_back({constants_for(kernel, false), constants_for(kernel, true)});
    }
    for (const PoolConstant& constant : space.constants) {
      types_.push_back(constant.type);
      append(values_, [&](const Sample&) { return constant.value; });
    }
    const std::vector<CodeInput>& inputs = space.specification.code().inputs;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      types_.push_back(inputs[i].type);
      append(values_, [&](const Sample& sample) { return sample.inputs[i]; });
    }
    first_result_ = size();
    append(target_, [](const Sample& sample) { return sample.result; });
    // Pointers to values stay good while the stack grows.
    values_.reserve(values_.size() + (space.cost + 1) * blocks_);
  }

  Slot size() const { return static_cast<Slot>(types_.size()); }
  Type type(Slot slot) const { return types_[slot]; }
  const Kernel& kernel(const Move& move) const { return space.kernels[move.kernel]; }
  BatchProgram<Word>& program(const Move& move) { return programs_[move.kernel]; }

  // On the first sixteen samples.
  const Values& head(Slot slot) const { return values_[slot * blocks_]; }
  const Values& target() const { return target_[0]; }
  std::span<const Values> all(Slot slot) const { return {&head(slot), blocks_}; }

  void push(const Move& move) {
    std::array<Batches<Word>, kMostOperands> operands;
    for (std::size_t i = 0; i < kernel(move).types.size(); ++i)
      operands[i] = {&head(move.operands[i]), 1};
    values_.resize(values_.size() + blocks_);
    program(move).run(operands.data(), blocks_, &values_[values_.size() - blocks_]);
    types_.push_back(kernel(move).result);
    moves_.push_back(move);
  }

  void pop() {
    values_.resize(values_.size() - blocks_);
    types_.pop_back();
    moves_.pop_back();
  }

  // The result of more moves, on one block of samples.
  Values run(std::span<const Move> tail, Word unknown, std::size_t block = 0) {
    const Values constant = Values::all(unknown);
    Values previous = constant;
    for (const Move& move : tail) {
      std::array<Batches<Word>, kMostOperands> operands;
      for (std::size_t i = 0; i < kernel(move).types.size(); ++i) {
        const Slot slot = move.operands[i];
        operands[i].first = slot == Move::kPrevious  ? &previous
                            : slot == Move::kUnknown ? &constant
                                                     : &head(slot) + block;
      }
      program(move).run(operands.data(), 1, &previous);
    }
    return previous;
  }

  std::size_t blocks() const { return blocks_; }
  const Values& target(std::size_t block) const { return target_[block]; }

  // The program that ends in `tail`, if it agrees with every sample and was not rejected before.
  std::optional<Code> survivor(std::span<const Move> tail, Word unknown = 0) {
    for (std::size_t block = 0; block < blocks_; ++block) {
      if (run(tail, unknown, block) != target_[block]) return std::nullopt;
    }
    Code code = to_code(tail, unknown);
    if (std::ranges::count(space.rejected, code) != 0) return std::nullopt;
    return code;
  }

  // Calls `visit` with each way to fill the kernel's operands that has `newest` among them, and
  // otherwise slots below `end` or the pool's constants; with `any_constant`, unmarked ones too.
  template <class Visit>
  void for_each_move(std::uint16_t index, Slot newest, Type newest_type, Slot end,
                     bool any_constant, Visit visit) const {
    const Kernel& chosen = space.kernels[index];
    const std::size_t arity = chosen.types.size();
    Move move{index, {}};
    const auto fill = [&](const auto& self, std::size_t i, bool has_newest) -> void {
      if (i == arity) return visit(move);
      const auto take = [&](Slot slot, bool is_newest) {
        if (i == 1 && chosen.is_commutative && slot > move.operands[0]) return;
        move.operands[i] = slot;
        self(self, i + 1, has_newest || is_newest);
      };
      const bool is_immediate = chosen.roles[i] == Kernel::Operand::Immediate;
      const bool takes_only_inputs =
          space.reach == Reach::Chains && chosen.roles[i] == Kernel::Operand::Count;
      const auto may_take = [&](Slot slot) {
        return !takes_only_inputs || slot < first_result_ || slot == Move::kUnknown;
      };
      if (newest_type == chosen.types[i] && may_take(newest) &&
          (!is_immediate || newest == Move::kUnknown))
        take(newest, true);
      if (!has_newest && (i + 1 == arity || (i == 0 && arity == 2 && chosen.is_commutative)))
        return;
      for (Slot slot = first_input; slot < end && !is_immediate && may_take(slot); ++slot) {
        if (types_[slot] == chosen.types[i]) take(slot, false);
      }
      for (const Slot slot : constants_[index][any_constant ? 1 : 0][i]) take(slot, false);
    };
    fill(fill, 0, false);
  }

  const SearchSpace& space;
  const Slot first_input;

 private:
  using SlotsByOperand = std::array<std::vector<Slot>, kMostOperands>;

  SlotsByOperand constants_for(const Kernel& user, bool any_constant) const {
    SlotsByOperand slots;
    for (std::size_t i = 0; i < user.types.size(); ++i) {
      const bool is_count = user.roles[i] == Kernel::Operand::Count;
      for (Slot slot = 0; slot < first_input; ++slot) {
        const PoolConstant& constant = space.constants[slot];
        const bool is_marked = is_count ? constant.is_count : constant.is_operand;
        const bool is_apt = any_constant && (!is_count || constant.value < constant.type.width);
        if (constant.type == user.types[i] && (is_marked || is_apt)) slots[i].push_back(slot);
      }
    }
    return slots;
  }

  // The last block is filled up with the first samples.
  template <class Read>
  void append(std::vector<Values>& to, Read read) const {
    const std::vector<Sample>& samples = space.specification.samples();
    for (std::size_t i = 0; i < blocks_ * kBatchLanes; ++i) {
      if (i % kBatchLanes == 0) to.emplace_back();
      to.back().lanes[i % kBatchLanes] = static_cast<Word>(read(samples[i % samples.size()]));
    }
  }

  Code to_code(std::span<const Move> tail, Word unknown) const {
    Code code{space.specification.code().inputs, {}};
    std::vector<unsigned> node_of;
    for (const PoolConstant& constant : space.constants)
      node_of.push_back(code.add_constant(constant.type, constant.value));
    for (unsigned i = 0; i < code.inputs.size(); ++i) node_of.push_back(code.add_input(i));
    for (const std::span<const Move> moves : {std::span<const Move>(moves_), tail}) {
      for (const Move& move : moves) {
        CodeNode node{CodeNode::Kind::Instruction, kernel(move).result, 0, kernel(move).operation};
        for (const Type type : kernel(move).types) {
          const Slot slot = move.operands[node.operands.size()];
          node.operands.push_back(slot == Move::kPrevious  ? node_of.back()
                                  : slot == Move::kUnknown ? code.add_constant(type, unknown)
                                                           : node_of[slot]);
        }
        const bool starts_with_constant =
            code.nodes[node.operands[0]].kind == CodeNode::Kind::Constant;
        if (kernel(move).is_commutative &&
            (starts_with_constant ||
             (node.operands[0] > node.operands[1] &&
              code.nodes[node.operands[1]].kind != CodeNode::Kind::Constant))) {
          std::swap(node.operands[0], node.operands[1]);
        }
        node_of.push_back(code.add(std::move(node)));
      }
    }
    return code.ending_at(node_of.back());
  }

  std::size_t blocks_;
  Slot first_result_ = 0;
  std::vector<BatchProgram<Word>> programs_;
  std::vector<std::array<SlotsByOperand, 2>> constants_;  // by kernel: the marked ones, and all
  std::vector<Type> types_;
  std::vector<Values> values_;
  std::vector<Values> target_;
  std::vector<Move> moves_;
};

}  // namespace surefold
