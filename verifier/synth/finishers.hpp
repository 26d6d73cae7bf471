// The last instruction of a program, solved backwards. For each value on the stack, this keeps the
// ways to reach the target from that value and one more. Where the instruction can be undone, the
// one more value is known, and is looked up; where it plainly cannot reach the target, it is
// dropped; only the rest are run on each candidate.
#pragma once

#include "synth/constant_solver.hpp"

namespace surefold {

// A candidate for the instruction before the last.
template <class Word>
struct Ending {
  const Move* move;
  const Batch<Word>* values;
};

template <class Word>
class Finishers {
 public:
  using Values = Batch<Word>;

  explicit Finishers(ValueStack<Word>& stack) : stack_(stack), wanted_counts_(kBuckets) {
    const SearchSpace& space = stack.space;
    const Type type = space.specification.code().type();
    for (std::size_t index = 0; index < space.kernels.size(); ++index) {
      const Kernel& kernel = space.kernels[index];
      if (kernel.result != type) continue;
      kernels_.push_back(static_cast<std::uint16_t>(index));
      const bool is_cheap =
          kernel.primitive != Primitive::Input && kernel.result == kernel.types[0];
      for_each_finish(
          kernels_.back(), stack.size(), [&](const Move& move) { add(move); }, is_cheap);
    }
  }

  // Call after each push of the stack, and before each pop.
  void push() {
    sizes_.emplace_back(wanted_.size(), tried_.size());
    const Slot newest = stack_.size() - 1;
    for (const std::uint16_t index : kernels_) {
      const Kernel& kernel = stack_.space.kernels[index];
      if (kernel.types.size() == 2) {
        const bool fits_second =
            kernel.types[1] == stack_.type(newest) && kernel.roles[1] != Kernel::Operand::Immediate;
        if (fits_second && kernel.roles[0] != Kernel::Operand::Immediate) {
          add({index, {Move::kPrevious, newest}});
        }
        if (!kernel.is_commutative && kernel.types[0] == stack_.type(newest) &&
            std::ranges::count(kernel.roles, Kernel::Operand::Immediate) == 0) {
          add({index, {newest, Move::kPrevious}});
        }
      } else if (kernel.types.size() > 2) {
        for_each_finish(index, stack_.size(), [&](const Move& move) {
          if (std::ranges::count(move.operands, newest) != 0) add(move);
        });
      }
    }
  }

  void pop() {
    const auto [wanted, tried] = sizes_.back();
    sizes_.pop_back();
    for (; wanted_.size() > wanted; wanted_.pop_back())
      --wanted_counts_[bucket(wanted_.back().key)];
    tried_.resize(tried);
  }

  // Tries each last instruction of at most `budget` after each of the candidates, which have one
  // type.
  std::optional<Code> finish(std::span<const Ending<Word>> candidates, Type type, unsigned budget,
                             const std::function<bool()>& should_stop) {
    has_stopped_ = false;
    if (type == stack_.space.specification.code().type()) {
      for (const auto& [move, values] : candidates) {
        if (auto found = look_up(*move, *values, budget)) return found;
      }
    }
    batches_ = (candidates.size() + kBatchLanes - 1) / kBatchLanes;
    columns_ready_ = 0;
    if (marks_.size() < batches_) {
      marks_.resize(batches_);
      results_.resize(batches_);
      columns_.resize(batches_ * kBatchLanes);
    }
    for (const Move& last : tried_) {
      if ((work_ += batches_) > kWorkBetweenClockReads) {
        work_ = 0;
        has_stopped_ = should_stop();
        if (has_stopped_) break;
      }
      if (stack_.kernel(last).cost > budget || type_of_previous(last) != type ||
          !sift(candidates, last))
        continue;
      for (std::size_t i = 0; i < candidates.size(); ++i) {
        if (marks_[i / kBatchLanes][i % kBatchLanes] == 0) continue;
        if (auto found = stack_.survivor(std::array{*candidates[i].move, last})) return found;
      }
    }
    return std::nullopt;
  }

  bool has_stopped() const { return has_stopped_; }

 private:
  static constexpr std::size_t kWorkBetweenClockReads = 1 << 14;  // batches
  static constexpr std::size_t kBuckets = 1 << 14;

  using Key = std::array<Word, 2>;  // the first two samples
  struct Wanted {
    Key key;
    Move last;
  };

  static std::size_t bucket(const Key& key) {
    return (key[0] * std::uint64_t{0x9e3779b97f4a7c15} +
            key[1] * std::uint64_t{0xc2b2ae3d27d4eb4f}) >>
           50;
  }

  template <class Visit>
  void for_each_finish(std::uint16_t index, Slot end, Visit visit, bool any_constant = false) {
    const std::vector<Type>& types = stack_.space.kernels[index].types;
    for (auto type = types.begin(); type != types.end(); ++type) {
      if (std::find(types.begin(), type, *type) != type) continue;
      stack_.for_each_move(index, Move::kPrevious, *type, end, any_constant, visit);
    }
  }

  Type type_of_previous(const Move& last) const {
    return stack_.kernel(last)
        .types[std::ranges::find(last.operands, Move::kPrevious) - last.operands.begin()];
  }

  // Runs `last` on one sample after another, with the candidates side by side in the lanes, and
  // leaves marked those that are right on all. Returns whether any is.
  bool sift(std::span<const Ending<Word>> candidates, const Move& last) {
    std::fill_n(marks_.begin(), batches_, Values::all(1));
    for (std::size_t i = candidates.size(); i % kBatchLanes != 0; ++i)
      marks_[batches_ - 1].lanes[i % kBatchLanes] = 0;
    for (unsigned sample = 0; sample < kBatchLanes; ++sample) {
      Values* const column = &columns_[sample * batches_];
      for (std::size_t i = 0; sample == columns_ready_ && i < candidates.size(); ++i) {
        column[i / kBatchLanes].lanes[i % kBatchLanes] = (*candidates[i].values)[sample];
      }
      columns_ready_ = std::max(columns_ready_, sample + 1);
      std::array<Values, kMostOperands> others;
      std::array<Batches<Word>, kMostOperands> operands;
      for (std::size_t i = 0; i < stack_.kernel(last).types.size(); ++i) {
        const Slot slot = last.operands[i];
        if (slot != Move::kPrevious) others[i] = Values::all(stack_.head(slot)[sample]);
        operands[i] =
            slot == Move::kPrevious ? Batches<Word>{column, 1} : Batches<Word>{&others[i], 0};
      }
      stack_.program(last).run(operands.data(), batches_, results_.data());
      if (keep_equal(results_.data(), batches_, stack_.target()[sample], marks_.data()) == 0)
        return false;
    }
    return true;
  }

  void add(const Move& last) {
    const Kernel& kernel = stack_.kernel(last);
    const bool is_first = last.operands[0] == Move::kPrevious;
    const Slot other = last.operands[is_first ? 1 : 0];
    if (other == Move::kPrevious && is_trivial_on_one_value(kernel.primitive)) return;
    if (kernel.primitive == Primitive::Input || other == Move::kPrevious)
      return tried_.push_back(last);
    const Values& known = stack_.head(other);
    if (const auto first = undo(kernel, is_first, known, 0)) {
      const Key key = {*first, *undo(kernel, is_first, known, 1)};
      ++wanted_counts_[bucket(key)];
      wanted_.push_back({key, last});
    } else if (may_reach_target(kernel, is_first, known)) {
      tried_.push_back(last);
    }
  }

  std::optional<Word> undo(const Kernel& kernel, bool is_first, const Values& known,
                           unsigned lane) const {
    const Word target = stack_.target()[lane];
    const Word mask = ones<Word>(kernel.result.width);
    switch (kernel.primitive) {
      case Primitive::Xor: return target ^ known[lane];
      case Primitive::Add: return (target - known[lane]) & mask;
      case Primitive::Sub: return (is_first ? target + known[lane] : known[lane] - target) & mask;
      default: return std::nullopt;
    }
  }

  bool may_reach_target(const Kernel& kernel, bool is_first, const Values& known) const {
    for (unsigned lane = 0; lane < kBatchLanes; ++lane) {
      if (!may_give(kernel, is_first, known[lane], stack_.target()[lane])) return false;
    }
    return true;
  }

  static bool may_give(const Kernel& kernel, bool is_first, Word known, Word target) {
    using enum Primitive;
    const unsigned width = kernel.types[0].width;
    const auto shift = [&](Primitive primitive, Word a, Word count) {
      return evaluate<Word>(primitive, width, width, a, count);
    };
    switch (kernel.primitive) {
      case And: return (target & ~known) == 0;
      case Or: return (known & ~target) == 0;
      case Mul: return (target & ((known & -known) - 1)) == 0;
      case Shl:
      case LShr:
      case AShr: {
        // Shifting the target back and forth must restore it. A count may or may not be masked.
        const Primitive back = kernel.primitive == Shl ? LShr : Shl;
        const auto restores = [&](Word count) {
          return shift(kernel.primitive, shift(back, target, count), count) == target;
        };
        if (is_first)
          return restores(known & (width - 1)) ||
                 (known >= width && (target == 0 || target == ones<Word>(width))) ||
                 (known < width && restores(known));
        const auto length = [&](Word value) {
          if (kernel.primitive == Shl) return width - trailing_zeros(std::uint64_t{value}, width);
          return bit_length(std::uint64_t{kernel.primitive == AShr && sign_of(value, width)
                                              ? value ^ ones<Word>(width)
                                              : value});
        };
        return length(target) <= length(known) &&
               shift(kernel.primitive, known, length(known) - length(target)) == target;
      }
      default: return true;
    }
  }

  std::optional<Code> look_up(const Move& move, const Values& values, unsigned budget) {
    const Key key = {values[0], values[1]};
    if (wanted_counts_[bucket(key)] != 0) {
      for (const Wanted& wanted : wanted_) {
        if (wanted.key != key || stack_.kernel(wanted.last).cost > budget) continue;
        if (auto found = stack_.survivor(std::array{move, wanted.last})) return found;
      }
    }
    // What a sum, difference, xor or product with any constant keeps of how samples relate.
    const Values& target = stack_.target();
    const Word mask = ones<Word>(stack_.kernel(move).result.width);
    unsigned kept = 0b1111;
    for (unsigned lane = 1; lane < kBatchLanes; ++lane) {
      const Word step = values[lane] - values[lane - 1];
      const Word wanted = target[lane] - target[lane - 1];
      const bool may_divide = values[lane] != 0 || target[lane] == 0;
      kept &=
          unsigned{((step - wanted) & mask) == 0} | unsigned{((step + wanted) & mask) == 0} << 1 |
          unsigned{(values[lane] ^ values[lane - 1]) == (target[lane] ^ target[lane - 1])} << 2 |
          unsigned{((values[lane] * target[lane - 1] - values[lane - 1] * target[lane]) & mask) ==
                       0 &&
                   may_divide}
              << 3;
      if (kept == 0) return std::nullopt;
    }
    return solve_last_constant(move, budget);
  }

  std::optional<Code> solve_last_constant(const Move& move, unsigned budget) {
    using enum Primitive;
    for (const std::uint16_t index : kernels_) {
      const Kernel& kernel = stack_.space.kernels[index];
      const Primitive primitive = kernel.primitive;
      if (kernel.cost > budget ||
          (primitive != Add && primitive != Sub && primitive != Xor && primitive != Mul))
        continue;
      for (const Move last : {Move{index, {Move::kPrevious, Move::kUnknown}},
                              Move{index, {Move::kUnknown, Move::kPrevious}}}) {
        const std::array tail = {move, last};
        if (auto found = ConstantSolver<Word>(stack_, tail, kernel.result.width).solve())
          return found;
      }
    }
    return std::nullopt;
  }

  ValueStack<Word>& stack_;
  std::vector<std::uint16_t> kernels_;  // that give the target's type
  std::vector<Wanted> wanted_;
  std::vector<std::uint16_t> wanted_counts_;
  std::vector<Move> tried_;
  std::vector<std::pair<std::size_t, std::size_t>> sizes_;  // of those two, at each push

  std::size_t work_ = 0;
  bool has_stopped_ = false;
  std::size_t batches_ = 0;
  unsigned columns_ready_ = 0;
  std::vector<Values> columns_;  // by sample: the candidates' values
  std::vector<Values> results_;
  std::vector<Values> marks_;
};

}  // namespace surefold
