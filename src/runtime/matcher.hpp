// Settles what the automaton leaves open: the order of commutative operands, repeated variables,
// flags and conditions. The operands' states say which orders can work, so it seldom backtracks.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "demand.hpp"
#include "users.hpp"

namespace surefold::runtime {

// A match at `root` failed on something about users, which may change.
struct Wait {
  enum class Kind : std::uint8_t { OneUse, FewerBits, AnyChange };

  NodeId root;
  NodeId subject;
  Kind kind;
  std::uint64_t demanded;
};

class Matcher {
 public:
  Matcher(const Tables& tables, Automaton& automaton, Graph& graph, Users& users, Demand& demand)
      : tables_(tables),
        automaton_(automaton),
        graph_(graph),
        users_(users),
        demand_(demand),
        runner_(tables) {
    std::uint32_t longest = 1;
    for (const Rule& rule : tables.rules) longest = std::max(longest, rule.positions.count);
    bound_.resize(longest);
    items_.resize(longest);
  }

  // Whether what the match waits for has come.
  bool is_over(const Wait& wait) {
    return wait.kind == Wait::Kind::OneUse
               ? graph_[wait.subject].uses == 1
               : wait.kind == Wait::Kind::AnyChange || demand_.of(wait.root) != wait.demanded;
  }

  // The earliest rule of the phase that applies, or null. Those of a `settled` phase are not tried.
  const Candidate* find(NodeId root, const Transition& transition, std::uint32_t phase,
                        std::uint32_t settled = 0) {
    demanded_root_ = 0;
    const std::uint8_t overlap = graph_[root].overlap;
    // By index: asking about users may add transitions, which moves the candidates.
    const Transition fixed = transition;
    for (std::uint32_t i = 0; i < fixed.candidates.count; ++i) {
      candidate_ = automaton_.candidates(fixed)[i];
      if ((candidate_.phases & (phase | settled)) != phase || (candidate_.overlap & ~overlap) != 0)
        continue;
      positions_ = tables_.positions[tables_.rules[candidate_.rewrite->rule].positions];
      bound_[0] = root;
      items_[0] = candidate_.rewrite->item;
      branches_left_ = kMostBranches;
      if (match(0, 1)) return &candidate_;
    }
    return nullptr;
  }

  // The value at each position of the match that was found.
  Slice<NodeId> bound() const { return {bound_.data(), positions_.size}; }

  // The results of a call on that match, for each lane that the rule covers.
  const std::vector<Wide>& evaluate(std::uint32_t index) {
    const Call& call = tables_.calls[index];
    results_.clear();
    for (unsigned copy = 0; copy < candidate_.copies; ++copy) {
      inputs_.clear();
      for (const Argument& argument : tables_.arguments[call.arguments]) {
        inputs_.push_back(read(argument, copy));
      }
      runner_.run(call.routine, slice_of(inputs_), results_);
    }
    return results_;
  }

  std::vector<Wait> waits;  // grows with each search

 private:
  // A pattern with dozens of symmetric operations could otherwise take for ever to fail.
  static constexpr unsigned kMostBranches = 4096;
  static constexpr unsigned kMostWords = 8;

  // Positions below `next` are bound, and those below `at` are settled.
  bool match(std::uint32_t at, std::uint32_t next) {
    for (; at < next; ++at) {
      const Position& position = positions_[at];
      if (position.same_as != kNoPosition) {
        if (bound_[at] != bound_[position.same_as]) return false;
        continue;
      }
      const Item& item = tables_.items[items_[at]];
      if (item.kind != Item::Kind::Instruction) continue;
      Node& node = graph_[bound_[at]];
      if ((position.flags & ~node.flags) != 0) return false;
      const NodeId* operands = graph_.operands(node);
      const std::uint32_t* wanted = &tables_.indices[item.index];
      for (unsigned i = 0; i < item.count; ++i) {
        bound_[next + i] = operands[i];
        items_[next + i] = wanted[i];
      }
      if (tables_.ops[item.op].is_commutative && operands[0] != operands[1] &&
          fits(operands[1], wanted[0]) && fits(operands[0], wanted[1])) {
        if (fits(operands[0], wanted[0]) && fits(operands[1], wanted[1])) {
          if (branches_left_ == 0) return false;
          --branches_left_;
          if (match(at + 1, next + item.count)) return true;
        }
        std::swap(bound_[next], bound_[next + 1]);
      }
      next += item.count;
    }
    return meets_conditions();
  }

  bool fits(NodeId id, std::uint32_t item) const {
    return item == 0 || automaton_.matches(graph_[id].state, item);
  }

  bool meets_conditions() {
    for (std::uint32_t i = 0; i < positions_.size; ++i) {
      const Node& node = graph_[bound_[i]];
      if (positions_[i].is_repeated && node.may_be_undef) return false;
      if (positions_[i].needs_one_use && node.uses != 1) return wait(Wait::Kind::OneUse, bound_[i]);
    }
    for (const std::uint32_t check : tables_.indices[candidate_.rewrite->checks]) {
      if (!holds(check)) return false;
    }
    return true;
  }

  bool wait(Wait::Kind kind, NodeId subject, std::uint64_t demanded = 0) {
    waits.push_back({bound_[0], subject, kind, demanded});
    return false;
  }

  bool holds(std::uint32_t check) {
    const Call& call = tables_.calls[check];
    const Routine& routine = tables_.routines[call.routine];
    if (routine.is_wide || candidate_.copies > 1 || call.arguments.count > kMostWords) {
      const std::vector<Wide>& lanes = evaluate(check);
      return std::find(lanes.begin(), lanes.end(), 0) == lanes.end();
    }
    std::uint64_t words[kMostWords];
    std::uint64_t* word = words;
    for (const Argument& argument : tables_.arguments[call.arguments]) {
      // A scalar constant's known ones are its value.
      const Node& node = graph_[bound_[argument.position]];
      const bool is_plain = argument.kind <= Argument::Kind::Ones && !node.type.is_vector();
      *word++ = is_plain ? (argument.kind == Argument::Kind::Zeros ? node.zeros : node.ones)
                         : low_half(read(argument, 0));
    }
    runner_.run(routine, words, words);
    return words[0] != 0;
  }

  Wide read(const Argument& argument, unsigned copy) {
    using Kind = Argument::Kind;
    const NodeId id = bound_[argument.position];
    const Node& node = graph_[id];
    const Slice<std::uint32_t> ops = tables_.indices[argument.ops];
    switch (argument.kind) {
      case Kind::Lane: return graph_.lanes(id)[argument.lane + copy];
      case Kind::Zeros: return node.zeros;
      case Kind::Ones: return node.ones;
      case Kind::IsConstant: return node.kind == NodeKind::Constant;
      case Kind::MadeBy:
        return node.kind == NodeKind::Instruction &&
               std::find(ops.begin(), ops.end(), node.op) != ops.end();
      default: break;
    }
    if (argument.kind == Kind::Demanded)
      return node.type.width > 64 ? ones(node.type.width) : demanded(id);
    if (argument.kind == Kind::OneUse) return node.uses == 1 || wait(Wait::Kind::OneUse, id);
    wait(Wait::Kind::AnyChange, id);
    std::uint32_t count = 0;
    users_.count_while(id, [&](NodeId user) {
      count += std::find(ops.begin(), ops.end(), graph_[user].op) != ops.end();
      return true;
    });
    return argument.kind == Kind::UsedBy ? count > 0 : count == node.uses;
  }

  std::uint64_t demanded(NodeId root) {
    const std::uint64_t bits = demand_.of(root);
    if (std::exchange(demanded_root_, root) != root) wait(Wait::Kind::FewerBits, root, bits);
    return bits;
  }

  const Tables& tables_;
  Automaton& automaton_;
  Graph& graph_;
  Users& users_;
  Demand& demand_;
  RoutineRunner runner_;

  Candidate candidate_{};
  Slice<Position> positions_;
  std::vector<NodeId> bound_;
  std::vector<std::uint32_t> items_;
  unsigned branches_left_ = 0;
  NodeId demanded_root_ = 0;  // whose demanded bits this search has asked for
  std::vector<Wide> inputs_;
  std::vector<Wide> results_;
};

}  // namespace surefold::runtime
