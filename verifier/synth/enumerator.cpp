// A depth-first search over programs that visits each *set* of values once. Instructions that do
// not use each other come in the order of their values' hashes; an instruction whose value is there
// already, or is a sibling's, is skipped; and so is one that leaves more values unused than the
// remaining cost can still use. The last two instructions are not pushed at all: every candidate
// for the one before last goes to the finishers in one batch.
#include "synth/enumerator.hpp"

#include <unordered_set>

#include "support/digest.hpp"
#include "synth/finishers.hpp"

namespace surefold {
namespace {

constexpr unsigned kNodesBetweenClockReads = 256;

template <class Word>
class DepthFirst final : public Enumerator {
 public:
  explicit DepthFirst(const SearchSpace& space) : stack_(space), finishers_(stack_) {
    for (const Kernel& kernel : space.kernels) {
      cheapest_ = std::min(cheapest_, kernel.cost);
      most_operands_ = std::max(most_operands_, static_cast<unsigned>(kernel.types.size()));
    }
    for (Slot slot = stack_.first_input; slot < stack_.size(); ++slot) {
      add_candidates(slot);
      if (space.specification.needs_input(slot - stack_.first_input))
        needed_inputs_ |= bit_of(slot);
    }
    for (Slot slot = 0; slot < stack_.first_input; ++slot) {
      const PoolConstant& constant = space.constants[slot];
      if (constant.is_operand) in_pool_.insert(identity(slot));
    }
    first_candidates_ = candidates_.size();
  }

  // Part 0 holds the programs that need no push.
  std::size_t parts() const override { return first_candidates_ + 1; }

  std::optional<Code> search(std::size_t part, const std::function<bool()>& should_stop) override {
    should_stop_ = &should_stop;
    is_stopped_ = false;
    const Node root{stack_.space.cost, needed_inputs_, 0, 0};
    if (part == 0) {
      if (auto found = single_instruction(root)) return found;
      return finish(root);
    }
    // Siblings are told apart in order, whichever parts this thread is given.
    for (; parts_seen_ < part - 1; ++parts_seen_)
      descend(root, parts_seen_, first_siblings_, false);
    return descend(root, parts_seen_++, first_siblings_, true);
  }

 private:
  using Values = Batch<Word>;
  using Siblings = std::unordered_set<std::uint64_t>;

  struct Candidate {
    Move move;
    std::uint32_t uses;  // a bit for each value
    std::uint32_t cost;
    std::uint32_t hash;
    Type type;
  };

  struct Node {
    unsigned budget;
    std::uint32_t unused;
    std::size_t first_new;  // the candidates from here on use the newest value
    std::uint32_t hash;     // of the newest value
  };

  std::uint32_t bit_of(Slot slot) const {
    return slot < stack_.first_input ? 0 : 1U << (slot - stack_.first_input);
  }

  std::uint64_t identity(Slot slot) const {
    const std::span<const Values> all = stack_.all(slot);
    return low_half(digest({reinterpret_cast<const char*>(all.data()), all.size_bytes()})) +
           stack_.type(slot).key();
  }

  void add_candidates(Slot newest) {
    for (std::size_t index = 0; index < stack_.space.kernels.size(); ++index) {
      const Kernel& kernel = stack_.space.kernels[index];
      const std::size_t first = candidates_.size();
      const std::size_t arity = kernel.types.size();
      stack_.for_each_move(index, newest, stack_.type(newest), newest, false,
                           [&](const Move& move) {
                             if (arity == 2 && move.operands[0] == move.operands[1] &&
                                 is_trivial_on_one_value(kernel.primitive))
                               return;
                             const std::size_t row = candidates_.size() - first;
                             std::uint32_t uses = 0;
                             for (std::size_t i = 0; i < arity; ++i) {
                               uses |= bit_of(move.operands[i]);
                               if (columns_[i].size() <= row) columns_[i].resize(2 * row + 1);
                               columns_[i][row] = stack_.head(move.operands[i]);
                             }
                             candidates_.push_back({move, uses, kernel.cost, 0, kernel.result});
                           });
      if (candidates_.size() == first) continue;
      if (heads_.size() < candidates_.size()) heads_.resize(2 * candidates_.size());
      std::array<Batches<Word>, kMostOperands> operands;
      for (std::size_t i = 0; i < arity; ++i) operands[i] = {columns_[i].data(), 1};
      stack_.program(candidates_[first].move)
          .run(operands.data(), candidates_.size() - first, &heads_[first]);
      for (std::size_t i = first; i < candidates_.size(); ++i) {
        const Values& head = heads_[i];
        candidates_[i].hash = static_cast<std::uint32_t>(
            ((head[0] * 0x9e3779b1ULL + head[1]) * 0x85ebca6bULL + head[2] * 31ULL + head[3]) *
                0x9e3779b97f4a7c15ULL >>
            32);
      }
    }
  }

  // Whether the candidate can come next, with at least `more` instructions after it.
  bool may_follow(const Node& node, std::size_t index, unsigned more) const {
    const Candidate& candidate = candidates_[index];
    if (candidate.cost + more * cheapest_ > node.budget) return false;
    if (index < node.first_new && candidate.hash < node.hash) return false;
    const unsigned instructions_left = more == 1 ? 1 : (node.budget - candidate.cost) / cheapest_;
    std::uint32_t unused = node.unused & ~candidate.uses;
    for (unsigned room = instructions_left * (most_operands_ - 1); room > 0 && unused != 0; --room)
      unused &= unused - 1;
    return unused == 0;
  }

  std::optional<Code> single_instruction(const Node& node) {
    for (const Candidate& candidate : candidates_) {
      if (candidate.cost > node.budget || candidate.type != target_type()) continue;
      if (auto found = stack_.survivor({&candidate.move, 1})) return found;
    }
    return std::nullopt;
  }

  Type target_type() const { return stack_.space.specification.code().type(); }

  // The programs that end one or two instructions from here.
  std::optional<Code> finish(const Node& node) {
    for (Group& group : groups_) group.endings.clear();
    Group* group = nullptr;
    for (std::size_t i = is_chain_ ? node.first_new : 0; i < candidates_.size(); ++i) {
      const Candidate& candidate = candidates_[i];
      if (!may_follow(node, i, 1)) continue;
      if (group == nullptr || group->type != candidate.type || group->cost != candidate.cost)
        group = &group_of(candidate);
      group->endings.push_back({&candidate.move, &heads_[i]});
    }
    for (const auto& [type, cost, endings] : groups_) {
      if (endings.empty()) continue;
      if (auto found = finishers_.finish(endings, type, node.budget - cost, *should_stop_))
        return found;
    }
    return solves_constant_ ? with_unknown_constant(node) : std::nullopt;
  }

  // The programs whose next instruction has an unknown constant, and whose later ones each use
  // the one before.
  std::optional<Code> with_unknown_constant(const Node& node) {
    std::optional<Code> found;
    std::vector<Move> tail;
    const auto extend = [&](const auto& self, const Move& move, unsigned budget,
                            std::uint32_t unused, unsigned width) -> void {
      const Kernel& kernel = stack_.kernel(move);
      if (++nodes_ % kNodesBetweenClockReads == 0) is_stopped_ = (*should_stop_)();
      if (found || is_stopped_ || kernel.cost > budget) return;
      for (std::size_t i = 0; i < kernel.types.size(); ++i) {
        if (move.operands[i] < Move::kUnknown) unused &= ~bit_of(move.operands[i]);
      }
      tail.push_back(move);
      if (kernel.result == target_type() && unused == 0)
        found = ConstantSolver<Word>(stack_, tail, width).solve();
      for (std::uint16_t next = 0;
           next < stack_.space.kernels.size() && budget >= kernel.cost + cheapest_; ++next) {
        stack_.for_each_move(
            next, Move::kPrevious, kernel.result, stack_.size(), false,
            [&](const Move& later) { self(self, later, budget - kernel.cost, unused, width); });
      }
      tail.pop_back();
    };
    for (std::size_t index = 0; index < stack_.space.kernels.size(); ++index) {
      const Type type = stack_.space.kernels[index].types.back();
      stack_.for_each_move(
          index, Move::kUnknown, type, stack_.size(), false, [&](const Move& move) {
            const auto is_value = [&](Slot slot) {
              return slot >= stack_.first_input && slot < Move::kUnknown;
            };
            if (type.width > 1 &&
                std::ranges::any_of(
                    std::span(move.operands).first(stack_.kernel(move).types.size()), is_value)) {
              extend(extend, move, node.budget, node.unused, type.width);
            }
          });
    }
    return found;
  }

  std::optional<Code> descend(const Node& node, std::size_t index, Siblings& siblings,
                              bool is_mine) {
    if (!may_follow(node, index, solves_constant_ ? 1 : 2)) return std::nullopt;
    if (++nodes_ % kNodesBetweenClockReads == 0) is_stopped_ = (*should_stop_)();
    const Candidate candidate = candidates_[index];
    const Slot slot = stack_.size();
    stack_.push(candidate.move);
    const Node child{node.budget - candidate.cost, (node.unused & ~candidate.uses) | bit_of(slot),
                     candidates_.size(), candidate.hash};
    std::optional<Code> found;
    if (is_new_value(slot, child, siblings) && is_mine) {
      finishers_.push();
      add_candidates(slot);
      found = finish(child);
      is_stopped_ = is_stopped_ || finishers_.has_stopped();
      Siblings children;
      const bool has_room = child.budget >= (solves_constant_ ? 2 : 3) * cheapest_;
      for (std::size_t i = is_chain_ ? child.first_new : 0;
           has_room && i < candidates_.size() && !found && !is_stopped_; ++i) {
        found = descend(child, i, children, true);
      }
      candidates_.resize(child.first_new);
      finishers_.pop();
    }
    stack_.pop();
    return found;
  }

  bool is_new_value(Slot slot, const Node& node, Siblings& siblings) const {
    for (Slot earlier = stack_.first_input; earlier < slot; ++earlier) {
      if (stack_.type(earlier) == stack_.type(slot) &&
          std::ranges::equal(stack_.all(earlier), stack_.all(slot)))
        return false;
    }
    const std::uint64_t value = identity(slot);
    return !in_pool_.contains(value) &&
           siblings
               .insert(value + (std::uint64_t{node.unused} << 8 | node.budget) * 0x9e3779b97f4a7c15)
               .second;
  }

  // Candidates of one type and cost, which the same finishers suit.
  struct Group {
    Type type;
    unsigned cost;
    std::vector<Ending<Word>> endings;
  };

  Group& group_of(const Candidate& candidate) {
    for (Group& group : groups_) {
      if (group.type == candidate.type && group.cost == candidate.cost) return group;
    }
    return groups_.emplace_back(Group{candidate.type, candidate.cost});
  }

  ValueStack<Word> stack_;
  Finishers<Word> finishers_;
  const bool is_chain_ = stack_.space.reach == Reach::Chains;
  const bool solves_constant_ = stack_.space.reach == Reach::AllWithUnknownConstant;
  unsigned cheapest_ = 1U << 16;
  unsigned most_operands_ = 1;
  std::uint32_t needed_inputs_ = 0;
  std::unordered_set<std::uint64_t> in_pool_;

  std::vector<Candidate> candidates_;  // every move over the values on the stack
  std::vector<Values> heads_;          // their results on the first samples
  std::array<std::vector<Values>, kMostOperands> columns_;
  std::vector<Group> groups_;

  std::size_t first_candidates_ = 0;
  std::size_t parts_seen_ = 0;
  Siblings first_siblings_;
  const std::function<bool()>* should_stop_ = nullptr;
  std::uint64_t nodes_ = 0;
  bool is_stopped_ = false;
};

}  // namespace

std::unique_ptr<Enumerator> make_enumerator(const SearchSpace& space) {
  const auto is_wide = [](const Kernel& kernel) { return kernel.program.widest > 32; };
  if (std::ranges::any_of(space.kernels, is_wide))
    return std::make_unique<DepthFirst<std::uint64_t>>(space);
  return std::make_unique<DepthFirst<std::uint32_t>>(space);
}

}  // namespace surefold
