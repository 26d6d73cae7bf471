// The bits of each value that some user may read, in any lane.
//
// They are worked out from a value's users when a rule asks, and kept until those users change.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "users.hpp"

namespace surefold::runtime {

class Demand {
 public:
  Demand(const Tables& tables, Automaton& automaton, Graph& graph, Users& users)
      : tables_(tables),
        automaton_(automaton),
        graph_(graph),
        users_(users),
        runner_(tables),
        recent_(tables.ops.size) {}

  void start_function() { found_.clear(); }

  // For a value whose users have changed. What its operands were asked for rested on it.
  void forget(NodeId id) {
    if (id >= found_.size() || !found_[id].is_current) return;
    for (doubted_.assign(1, id); !doubted_.empty();) {
      const NodeId next = doubted_.back();
      doubted_.pop_back();
      if (next >= found_.size() || !std::exchange(found_[next].is_current, false)) continue;
      for (const NodeId operand : graph_.operands_of(next))
        doubted_.push_back(graph_.resolve(operand));
    }
  }

  std::uint64_t of(NodeId id, unsigned depth = kDeepest) {
    const std::uint64_t all = ones<std::uint64_t>(graph_[id].type.width);
    if (depth == 0) return all;
    if (id >= found_.size()) found_.resize(graph_.size());
    if (found_[id].is_current) return found_[id].bits;
    std::uint64_t bits = 0;
    const std::uint32_t counted = users_.count_while(
        id, [&](NodeId user) { return (bits |= read_by(user, id, depth) & all) != all; });
    // A use that is not listed may read anything.
    found_[id] = {counted == graph_[id].uses ? bits : all, true};
    return found_[id].bits;
  }

 private:
  static constexpr std::uint64_t kAll = ~std::uint64_t{0};

  static constexpr unsigned kDeepest = 4;

  struct Found {
    std::uint64_t bits = 0;
    bool is_current = false;
  };
  // The transfer for the types at which an operation was last seen.
  struct Recent {
    std::uint64_t types = 0;
    const Routine* routine = nullptr;
  };

  const Routine* transfer_of(const Node& user) {
    std::uint64_t types = user.type.width | std::uint64_t{user.type.lanes} << 8 |
                          static_cast<std::uint64_t>(user.type.kind) << 15;
    for (const NodeId operand : user.operands) {
      const Type type = graph_[operand].type;
      types =
          types << 11 | type.width << 3 | static_cast<unsigned>(type.kind) << 1 | type.is_vector();
    }
    Recent& recent = recent_[user.op];
    if (recent.types != types) recent = {types, look_up(user)};
    return recent.routine;
  }

  [[gnu::noinline]] const Routine* look_up(const Node& user) {
    StateId states[kInlineOperands];
    for (unsigned i = 0; i < kInlineOperands; ++i)
      states[i] = automaton_.opaque_state(graph_[user.operands[i]].type);
    const Signature* signature =
        automaton_.transition(automaton_.step(user.op, user.type, {states, kInlineOperands}))
            .signature;
    return signature == nullptr || signature->demanded == kNone
               ? nullptr
               : &tables_.routines[signature->demanded];
  }

  std::uint64_t read_by(NodeId id, NodeId value, unsigned depth) {
    const Node& user = graph_[id];
    // A flag's edge reads bits that the value does not.
    if (user.flags != 0 || user.arity > kInlineOperands) return kAll;
    if (user.op == kSwizzle) return of(id, depth - 1);
    const Routine* transfer = transfer_of(user);
    if (transfer == nullptr) return kAll;
    NodeId operands[kInlineOperands];
    std::uint64_t inputs[2 * kInlineOperands + 1];
#pragma GCC unroll 3
    for (unsigned i = 0; i < kInlineOperands; ++i) {
      // Known bits of other operands may rest on the very bits that are about to change.
      const Node& operand = graph_[operands[i] = graph_.resolve(user.operands[i])];
      const std::uint64_t if_constant =
          -static_cast<std::uint64_t>(operand.kind == NodeKind::Constant);
      inputs[2 * i] = operand.zeros & if_constant;
      inputs[2 * i + 1] = operand.ones & if_constant;
    }
    inputs[2 * user.arity] = of(id, depth - 1);
    std::uint64_t masks[kInlineOperands] = {};
    runner_.run(*transfer, inputs, masks);
    return masks[0] * (operands[0] == value) | masks[1] * (operands[1] == value) |
           masks[2] * (operands[2] == value);
  }

  const Tables& tables_;
  Automaton& automaton_;
  Graph& graph_;
  Users& users_;
  RoutineRunner runner_;
  std::vector<Recent> recent_;  // by operation
  std::vector<Found> found_;
  std::vector<NodeId> doubted_;
};

}  // namespace surefold::runtime
