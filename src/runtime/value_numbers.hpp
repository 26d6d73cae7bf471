// Common subexpressions: instructions by operation and operands. One whose operands change is
// entered again, and its old entry is harmless.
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
    const std::uint64_t hash = hash_of(graph_[id], operands, count);
    const std::size_t index = first_index(hash, operands);
    if (slots_[index] != 0 || room_ == 1) return search(id, hash, index);
    slots_[index] = id;
    --room_;
    return 0;
  }

  bool parity = false;  // of the sweep in progress

 private:
  // Symmetric in the first two operands.
  static std::uint64_t hash_of(const Node& node, const NodeId* operands, unsigned count) {
    std::uint64_t hash = (operands[0] + 0x51ed27ULL) * (operands[1] + 0x51ed27ULL);
    for (unsigned i = 2; i < count; ++i) hash = hash * 0x2545f491 + operands[i];
    return (hash + (std::uint64_t{node.op} << 48)) * 0x9e3779b97f4a7c15;
  }

  // Near the youngest operand's, so that a long function streams through the table.
  std::size_t first_index(std::uint64_t hash, const NodeId* operands) const {
    return (std::size_t{std::max({operands[0], operands[1], operands[2]})} * 4 + (hash >> 56)) &
           mask_;
  }
  static std::size_t stride_of(std::uint64_t hash) { return hash >> 24 | 1; }

  bool are_equal(NodeId a, NodeId b) {
    if (graph_[a].op != graph_[b].op || graph_[a].type != graph_[b].type) return false;
    const Slice<NodeId> x = graph_.operands_of(a);
    const Slice<NodeId> y = graph_.operands_of(b);
    const bool is_swapped = x.size >= 2 && x[0] == y[1] && x[1] == y[0] &&
                            graph_[a].op != kSwizzle && tables_.ops[graph_[a].op].is_commutative;
    const unsigned skipped = is_swapped ? 2 : 0;
    return std::equal(x.begin() + skipped, x.end(), y.begin() + skipped, y.end());
  }

  [[gnu::noinline]] NodeId search(NodeId id, std::uint64_t hash, std::size_t index) {
    for (; slots_[index] != 0; index = (index + stride_of(hash)) & mask_) {
      const NodeId other = slots_[index];
      if (other == id) return 0;
      Node& twin = graph_[other];
      if (!are_equal(id, other)) continue;
      const bool is_passed = twin.sweep_parity == parity;
      if (twin.kind != NodeKind::Dead && is_passed && graph_.dominates(other, id)) return other;
      // Either the sweep has left the blocks that the twin dominates, or the twin will find this
      // one.
      if (!is_passed) twin.is_stale = true;
      slots_[index] = id;
      return 0;
    }
    slots_[index] = id;
    if (--room_ == 0) grow();
    return 0;
  }

  void grow() {
    const std::vector<NodeId> old = std::move(slots_);
    clear(old.size());
    for (const NodeId kept : old) {
      Node& node = graph_[kept];
      if (node.kind != NodeKind::Instruction) continue;
      const std::uint64_t hash =
          hash_of(node, graph_.operands(node), std::max<unsigned>(node.arity, kInlineOperands));
      std::size_t index = first_index(hash, graph_.operands(node));
      while (slots_[index] != 0 && slots_[index] != kept) index = (index + stride_of(hash)) & mask_;
      slots_[index] = kept;
      --room_;
    }
  }

  const Tables& tables_;
  Graph& graph_;
  std::vector<NodeId> slots_;
  std::size_t mask_ = 0;
  std::size_t room_ = 0;
};

}  // namespace surefold::runtime
