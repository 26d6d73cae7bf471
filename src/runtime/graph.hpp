// The pass's own compact copy of a function. Rewriting happens here, and the host hears only of
// the net change.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "constants.hpp"

namespace surefold::runtime {

// Node 0 stands for the operands that an instruction lacks, so that common code needs no loop.
using NodeId = std::uint32_t;
inline constexpr unsigned kInlineOperands = 3;
inline constexpr unsigned kMaxOperands = 32;
// The operation of a node that only picks lanes: its operands are a vector and a constant.
inline constexpr std::uint16_t kSwizzle = 0xffff;

enum class NodeKind : std::uint8_t { Opaque, Constant, Instruction, Dead };

struct Node {
  // The bits known in every lane, unless the value is poison. Wider than 64 bits, none are.
  std::uint64_t zeros = 0;
  std::uint64_t ones = 0;
  std::uint64_t operand_bits = 0;  // a Bloom filter of the operands
  // With more operands than fit, the first says where they are. A constant's, where its lanes are.
  NodeId operands[kInlineOperands] = {};
  std::uint32_t uses = 0;
  NodeId successor = 0;  // what replaced it
  StateId state = 0;
  FlagSet flags = 0;
  Type type;
  std::uint8_t arity = 0;
  std::uint16_t op = 0;
  NodeKind kind = NodeKind::Opaque;
  bool may_be_undef = false;
  bool is_stale : 1;        // must be analysed and matched
  bool sweep_parity : 1;    // of the last sweep that passed it
  std::uint8_t ripple = 0;  // how many levels of its users must be, in this sweep
  std::uint8_t phases = 0;  // in which a rule may apply
  std::uint8_t overlap = 0;
};

class Graph {
 public:
  explicit Graph(Automaton& automaton) : automaton_(automaton), constants_(automaton) {}

  void clear() {
    nodes_.assign(1, Node{});
    order.clear();
    spilled_.clear();
    blocks_.clear();
    open_blocks_.clear();
    origins_.clear();
    reflagged.clear();
    described_ = kNone;
    lanes_.clear();
    constants_.start_function();
  }

  std::uint32_t size() const { return slice_of(nodes_).size; }
  Node& operator[](NodeId id) { return nodes_[id]; }
  const Node& operator[](NodeId id) const { return nodes_[id]; }

  NodeId* operands(Node& node) {
    return node.arity <= kInlineOperands ? node.operands : &spilled_[node.operands[0]];
  }
  Slice<NodeId> operands_of(NodeId id) { return {operands(nodes_[id]), nodes_[id].arity}; }
  std::size_t operand_room() const { return nodes_.size() * kInlineOperands + spilled_.size(); }
  Slice<Wide> lanes(NodeId id) const {
    return {&lanes_[nodes_[id].operands[0]], nodes_[id].type.lanes};
  }

  // Blocks come in preorder of the dominator tree.
  void add_block(unsigned depth) {
    for (; open_blocks_.size() > depth; open_blocks_.pop_back()) {
      blocks_[open_blocks_.back()].end = size();
    }
    open_blocks_.push_back(slice_of(blocks_).size);
    blocks_.push_back({size(), kNone});
  }

  NodeId add_opaque(Type type, bool may_be_undef) {
    Node& node = nodes_.emplace_back();
    node.type = type;
    node.state = automaton_.opaque_state(type);
    node.may_be_undef = may_be_undef;
    return size() - 1;
  }

  // Equal constants are one node.
  NodeId add_constant(Type type, const Wide* lanes) {
    Constants::Entry& constant = constants_.find(type, lanes);
    if (constant.node != 0) return constant.node;
    constant.node = size();
    Node& node = nodes_.emplace_back();
    node.kind = NodeKind::Constant;
    node.type = type;
    node.state = constant.state;
    node.operands[0] = slice_of(lanes_).size;
    node.zeros = node.ones = type.width > 64 ? 0 : ones<std::uint64_t>(type.width);
    for (const Wide lane : Slice<Wide>{lanes, type.lanes}) {
      lanes_.push_back(lane);
      node.zeros &= ~low_half(lane);
      node.ones &= low_half(lane);
    }
    return constant.node;
  }

  [[gnu::always_inline]] NodeId add_instruction(std::uint32_t op, Type type, FlagSet flags,
                                                Slice<NodeId> inputs) {
    Node& node = nodes_.emplace_back();
    node.kind = NodeKind::Instruction;
    node.op = static_cast<std::uint16_t>(op);
    node.type = type;
    node.flags = flags;
    node.arity = static_cast<std::uint8_t>(inputs.size);
    node.is_stale = true;
    if (inputs.size - 1 < kInlineOperands) {
      // Without a branch on the count, which is hard to predict.
#pragma GCC unroll 3
      for (std::uint32_t i = 0; i < kInlineOperands; ++i) {
        const std::uint32_t is_present = i < inputs.size;
        const NodeId input = inputs[i * is_present];
        node.operands[i] = input * is_present;
        nodes_[input].uses += is_present;
      }
    } else if (inputs.size != 0) {
      node.operands[0] = slice_of(spilled_).size;
      spilled_.insert(spilled_.end(), inputs.begin(), inputs.end());
      for (const NodeId input : inputs) ++nodes_[input].uses;
    }
    return size() - 1;
  }

  // Nodes from here on are the pass's own.
  void end_description() { described_ = size(); }
  bool is_new(NodeId id) const { return id >= described_; }
  // The host's instruction in whose place a node stands.
  NodeId origin(NodeId id) const { return is_new(id) ? origins_[id - described_] : id; }
  void set_origin(NodeId id, NodeId origin) {
    origins_.resize(id + 1 - described_);
    origins_.back() = origin;
  }

  // Given that `earlier` comes first in the order.
  bool dominates(NodeId earlier, NodeId later) const {
    const auto after = std::partition_point(
        blocks_.begin(), blocks_.end(),
        [&, at = origin(earlier)](const Block& block) { return block.first <= at; });
    return after == blocks_.begin() || origin(later) < (after - 1)->end;
  }

  NodeId resolve(NodeId id) const {
    while (nodes_[id].successor != 0) id = nodes_[id].successor;
    return id;
  }

  // Users still name the old node, until they are next visited. It is left unused.
  void forward(NodeId old, NodeId successor) {
    nodes_[successor].uses += nodes_[old].uses;

    nodes_[old].uses = 0;
    nodes_[old].successor = successor;
  }

  // Removes an unused instruction, and all that only it used. Tells of each value that loses a use.
  template <class Observer>
  void remove(NodeId id, Observer on_release) {
    ++removals;
    for (dying_.assign(1, id); !dying_.empty();) {
      const NodeId dead = dying_.back();
      dying_.pop_back();
      nodes_[dead].kind = NodeKind::Dead;
      for (const NodeId named : operands_of(dead)) {
        const NodeId operand = resolve(named);
        on_release(operand);
        if (--nodes_[operand].uses == 0 && nodes_[operand].kind == NodeKind::Instruction) {
          dying_.push_back(operand);
        }
      }
    }
  }

  void keep_flags(NodeId id, FlagSet kept) {
    if ((nodes_[id].flags & ~kept) == 0) return;
    nodes_[id].flags &= kept;
    if (!is_new(id)) reflagged.push_back(id);
  }

  // The instructions, each after those that dominate it. It may still list dead ones.
  std::vector<NodeId> order;
  std::vector<NodeId> reflagged;
  std::uint64_t removals = 0;

 private:
  // The nodes of a block and of all that it dominates.
  struct Block {
    NodeId first;
    NodeId end;
  };

  Automaton& automaton_;
  std::vector<Node> nodes_;
  std::vector<NodeId> spilled_;
  std::vector<Block> blocks_;
  std::vector<std::uint32_t> open_blocks_;
  std::vector<NodeId> origins_;
  std::vector<NodeId> dying_;
  std::uint32_t described_ = kNone;

  Constants constants_;
  std::vector<Wide> lanes_;
};

}  // namespace surefold::runtime
