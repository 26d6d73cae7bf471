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

  // That of a node that is up to date.
  const Transition& transition(NodeId id) {
    StateId states[kMaxOperands];
    Node& node = graph_[id];
    const unsigned count = std::max<unsigned>(node.arity, kInlineOperands);
    for (unsigned i = 0; i < count; ++i) states[i] = graph_[graph_.operands(node)[i]].state;
    return automaton_.transition(
        steps_.step(node.op, node.type, {states, count}, node.overlap).transition);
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
