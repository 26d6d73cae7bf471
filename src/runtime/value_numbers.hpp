// Common subexpressions: the instructions that one sweep has passed, by operation and operands.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "graph.hpp"

namespace surefold::runtime {

class ValueNumbers {
 public:
  ValueNumbers(const Tables& tables, Graph& graph) : tables_(tables), graph_(graph) {}

  void clear(std::size_t expected) {
    const unsigned bits = bit_length(std::uint64_t{expected} * 4 + 15);
    mask_ = ones<std::size_t>(bits);
    slots_.assign(std::size_t{1} << bits, 0);
    room_ = slots_.size() / 2;
  }

  // An equal instruction that dominates this one, flags aside. If there is none, it is entered
  // and the result is 0.
  [[gnu::always_inline]] NodeId find_or_add(NodeId id, const NodeId* operands, unsigned count) {
    // Symmetric in the first two operands.
    std::uint64_t hash = (operands[0] + 0x51ed27ULL) * (operands[1] + 0x51ed27ULL);
    for (unsigned i = 2; i < count; ++i) hash = hash * 0x2545f491 + operands[i];
    hash += std::uint64_t{graph_[id].op} << 48;
    hash *= 0x9e3779b97f4a7c15;
    // The first probe is near the youngest operand's, so a long function streams through the table.
    const std::size_t youngest = std::max({operands[0], operands[1], operands[2]});
    const std::size_t index = (youngest * 4 + (hash >> 56)) & mask_;
    if (slots_[index] != 0 || room_ == 0) return search(id, index, hash >> 24 | 1);
    slots_[index] = id;
    --room_;
    return 0;
  }

 private:
  bool are_equal(NodeId a, NodeId b) {
    if (graph_[a].op != graph_[b].op || graph_[a].type != graph_[b].type) return false;
    const Slice<NodeId> x = graph_.operands_of(a);
    const Slice<NodeId> y = graph_.operands_of(b);
    const bool is_swapped = x.size >= 2 && x[0] == y[1] && x[1] == y[0] &&
                            graph_[a].op != kSwizzle && tables_.ops[graph_[a].op].is_commutative;
    const unsigned skipped = is_swapped ? 2 : 0;
    return std::equal(x.begin() + skipped, x.end(), y.begin() + skipped, y.end());
  }

  NodeId add_again(NodeId id) {
    Node& node = graph_[id];
    return find_or_add(id, graph_.operands(node), std::max<unsigned>(node.arity, kInlineOperands));
  }

  [[gnu::noinline]] NodeId search(NodeId id, std::size_t index, std::size_t stride) {
    if (room_ == 0) {
      const std::vector<NodeId> old = std::move(slots_);
      clear(old.size());
      for (const NodeId kept : old) {
        if (graph_[kept].kind == NodeKind::Instruction) add_again(kept);
      }
      return add_again(id);
    }
    for (; slots_[index] != 0; index = (index + stride) & mask_) {
      const NodeId other = slots_[index];
      if (!are_equal(id, other)) continue;
      if (graph_[other].kind != NodeKind::Dead && graph_.dominates(other, id)) return other;
      // The sweep has left the blocks that the other dominates, and will not come back.
      slots_[index] = id;
      return 0;
    }
    slots_[index] = id;
    --room_;
    return 0;
  }

  const Tables& tables_;
  Graph& graph_;
  std::vector<NodeId> slots_;
  std::size_t mask_ = 0;
  std::size_t room_ = 0;
};

}  // namespace surefold::runtime
