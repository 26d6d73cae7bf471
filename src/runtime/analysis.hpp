// What an instruction's operands say about it: its state, its known bits, its folded value.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "graph.hpp"
#include "step_cache.hpp"

namespace surefold::runtime {

class Analysis {
 public:
  Analysis(const Tables& tables, const Settings& settings, Automaton& automaton, Graph& graph)
      : tables_(tables),
        settings_(settings),
        automaton_(automaton),
        graph_(graph),
        steps_(tables, automaton),
        runner_(tables),
        guesses_(tables.ops.size) {}

  // With `by_types_alone`, it serves an instruction that the sweep has not reached.
  const Transition& transition(NodeId id, bool by_types_alone = false) {
    StateId states[kMaxOperands] = {};
    const Slice<NodeId> operands = graph_.operands_of(id);
    for (std::uint32_t i = 0; i < operands.size; ++i) {
      const Node& operand = graph_[operands[i]];
      states[i] = by_types_alone ? automaton_.opaque_state(operand.type) : operand.state;
    }
    return automaton_.transition(automaton_.step(
        graph_[id].op, graph_[id].type, {states, std::max(operands.size, kInlineOperands)}));
  }

  // Brings a node up to date with its operands, of which there are `count`, padding included.
  template <unsigned kCapacity>
  [[gnu::always_inline]] StepResult update(Node& node, const NodeId* operands, unsigned count) {
    StateId states[kCapacity];
    std::uint64_t known[2 * kCapacity];
    std::uint64_t seen = 0;
    std::uint64_t seen_below = 0;
    std::uint64_t overlaps[3] = {};
    bool may_be_undef = false;
#pragma GCC unroll 3
    for (unsigned i = 0; i < count; ++i) {
      const Node& operand = graph_[operands[i]];
      states[i] = operand.state;
      known[2 * i] = operand.zeros;
      known[2 * i + 1] = operand.ones;
      may_be_undef |= operand.may_be_undef;
      const std::uint64_t bit = std::uint64_t{operands[i] != 0} << operands[i] % 64;
      overlaps[0] |= bit & seen;
      overlaps[1] |= (bit & seen_below) | (operand.operand_bits & seen);
      overlaps[2] |= operand.operand_bits & seen_below;
      seen |= bit;
      seen_below |= operand.operand_bits;
    }
    // Which transfer to call is hard for the processor to predict. Guessing it from the operation
    // alone settles that branch without waiting for the automaton.
    const Guess guess = guesses_[node.op];
    std::uint64_t result[2];
    guess.routine(known, result);
    const unsigned overlap = (overlaps[0] != 0) * kSameOperand |
                             (overlaps[1] != 0) * kOperandOfOther |
                             (overlaps[2] != 0) * kSharedOperand;
    const StepResult step = steps_.step(node.op, node.type, {states, count}, overlap);
    if (step.known != guess.index || (node.flags & tables_.either_flags) != 0) {
      find_known_bits(node, step.known, known, result);
    }
    node.zeros = result[0];
    node.ones = result[1];
    node.operand_bits = seen;
    node.state = step.state;
    node.may_be_undef = may_be_undef;
    node.overlap = static_cast<std::uint8_t>(overlap);
    node.phases = step.phases;
    return step;
  }

  // What holds in every lane of a vector holds in those picked. Returns their constant, or 0.
  NodeId update_swizzle(NodeId id) {
    const NodeId source = graph_[id].operands[0];
    Node& node = graph_[id];
    node.state = automaton_.opaque_state(node.type);
    node.zeros = graph_[source].zeros;
    node.ones = graph_[source].ones;
    node.may_be_undef = graph_[source].may_be_undef;
    if (graph_[source].kind != NodeKind::Constant) return 0;
    results_.clear();
    for (const Wide lane : graph_.lanes(node.operands[1])) {
      results_.push_back(graph_.lanes(source)[static_cast<std::uint32_t>(lane)]);
    }
    return graph_.add_constant(node.type, results_.data());
  }

  static bool is_fully_known(const Node& node) {
    // Of a wider value nothing is known, which no shift makes equal.
    return (node.zeros | node.ones) == ~std::uint64_t{0} >> (-unsigned{node.type.width} & 63);
  }

  NodeId known_constant(NodeId id) {
    results_.assign(graph_[id].type.lanes, graph_[id].ones);
    return graph_.add_constant(graph_[id].type, results_.data());
  }

  // The value of an instruction on constants, or 0. Where that is poison, arbitrary or undefined,
  // any value would do, and it is the body's.
  NodeId fold(NodeId id, const Signature* signature) {
    const Type type = graph_[id].type;
    const Slice<NodeId> operands = graph_.operands_of(id);
    const bool is_listed = signature != nullptr && signature->fold != kNone;
    const unsigned copies = is_listed ? type.lanes / signature->result.lanes : 1;
    results_.clear();
    for (unsigned copy = 0; copy < copies; ++copy) {
      inputs_.clear();
      for (const NodeId operand : operands) {
        const Slice<Wide> lanes =
            copies == 1 ? graph_.lanes(operand) : graph_.lanes(operand)[Range{copy, 1}];
        inputs_.insert(inputs_.end(), lanes.begin(), lanes.end());
      }
      if (is_listed) runner_.run(signature->fold, slice_of(inputs_), results_);
    }
    if (!is_listed && settings_.fold) {
      std::vector<Type> types;
      for (const NodeId operand : operands) types.push_back(graph_[operand].type);
      results_ = settings_.fold({graph_[id].op, type, slice_of(types)}, slice_of(inputs_));
    }
    return results_.empty() ? 0 : graph_.add_constant(type, results_.data());
  }

  // The bits of `operand` that `user` reads, when only `demanded` of its own are read.
  std::uint64_t demanded_by(NodeId user, std::uint64_t demanded, NodeId operand) {
    constexpr std::uint64_t kAll = ~std::uint64_t{0};
    if (graph_[user].op == kSwizzle) return demanded;
    // A flag's edge reads bits that the value does not.
    const Signature* signature =
        graph_[user].flags == 0 ? transition(user, true).signature : nullptr;
    if (signature == nullptr || signature->demanded == kNone) return kAll;
    const Slice<NodeId> operands = graph_.operands_of(user);
    std::uint64_t inputs[2 * kMaxOperands + 1];
    std::uint64_t masks[kMaxOperands];
    std::uint64_t* input = inputs;
    for (const NodeId named : operands) {
      // Known bits of other operands may rest on the very bits that are about to change.
      const Node& other = graph_[graph_.resolve(named)];
      *input++ = other.kind == NodeKind::Constant ? other.zeros : 0;
      *input++ = other.kind == NodeKind::Constant ? other.ones : 0;
    }
    *input = demanded & ones<std::uint64_t>(graph_[user].type.width);
    runner_.run(tables_.routines[signature->demanded], inputs, masks);
    std::uint64_t read = 0;
    for (std::uint32_t i = 0; i < operands.size; ++i) {
      if (graph_.resolve(operands[i]) == operand) read |= masks[i];
    }
    return read;
  }

 private:
  static void know_nothing(const std::uint64_t*, std::uint64_t* result) {
    result[0] = result[1] = 0;
  }

  struct Guess {
    NativeRoutine routine = know_nothing;
    std::uint32_t index = kNone;
  };

  // Transfers are proved without flags, and some flags allow other results.
  [[gnu::noinline]] void find_known_bits(const Node& node, std::uint32_t index,
                                         const std::uint64_t* operands, std::uint64_t* result) {
    if (index == kNone || (node.flags & tables_.either_flags) != 0)
      return know_nothing(operands, result);
    const Routine& routine = tables_.routines[index];
    runner_.run(routine, operands, result);
    if (routine.native != nullptr) guesses_[node.op] = {routine.native, index};
  }

  const Tables& tables_;
  const Settings& settings_;
  Automaton& automaton_;
  Graph& graph_;
  StepCache steps_;
  RoutineRunner runner_;
  std::vector<Guess> guesses_;  // by operation
  std::vector<Wide> inputs_;
  std::vector<Wide> results_;
};

}  // namespace surefold::runtime
