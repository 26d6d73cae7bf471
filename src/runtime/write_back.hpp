// Tells a host how the graph now differs from what it described.
#pragma once

#include <cstdint>
#include <vector>

#include "adapter.hpp"

namespace surefold::runtime {

template <class Adapter>
class WriteBack {
 public:
  using Value = typename Adapter::Value;

  WriteBack(Graph& graph, Adapter& adapter, std::vector<Value>& values, bool keeps_history)
      : graph_(graph), adapter_(adapter), values_(values), keeps_history_(keeps_history) {}

  void run() {
    values_.resize(graph_.size());
    // Both lists are gathered without a branch, which would be hard to predict.
    std::vector<NodeId> made(graph_.order.size() + 1);
    std::size_t count = 0;
    for (const NodeId id : graph_.order) {
      made[count] = id;
      count += graph_.is_new(id);
    }
    made.resize(count);
    std::vector<NodeId> dead(graph_.size());
    count = 0;
    for (NodeId id = 1; !graph_.is_new(id); ++id) {
      dead[count] = id;
      const Node& node = graph_[id];
      count += (node.kind == NodeKind::Dead) * (node.op != kSwizzle);
    }
    dead.resize(count);

    for (const NodeId id : made) {
      if (is_kept(id)) make_instruction(id);
    }
    for (const NodeId id : graph_.reflagged) {
      if (is_kept(id)) adapter_.set_flags(values_[id], graph_[id].flags);
    }
    for (const NodeId id : dead) {
      if (graph_[id].successor != 0 && is_kept(graph_.resolve(id))) {
        adapter_.replace(values_[id], value_of(id));
      }
    }
    for (auto id = dead.rbegin(); id != dead.rend(); ++id) adapter_.erase(values_[*id]);
    for (const NodeId id : made) {
      if (keeps_history_ && graph_[id].kind == NodeKind::Dead) adapter_.erase(values_[id]);
    }
  }

 private:
  bool is_kept(NodeId id) const { return keeps_history_ || graph_[id].kind != NodeKind::Dead; }

  void make_instruction(NodeId id) {
    const Node& node = graph_[id];
    operands_.clear();
    for (const NodeId operand : graph_.operands_of(id)) operands_.push_back(value_of(operand));
    values_[id] = adapter_.make_instruction(NewInstruction<Value>{
        node.op, node.type, node.flags, slice_of(operands_), values_[graph_.origin(id)]});
  }

  Value value_of(NodeId named) {
    const NodeId id = graph_.resolve(named);
    const Node& node = graph_[id];
    if (node.kind == NodeKind::Constant && !is_made_[id]) {
      is_made_[id] = true;
      values_[id] = adapter_.make_constant(node.type, graph_.lanes(id));
    }
    if constexpr (detail::kHasSwizzles<Adapter>) {
      if (node.op == kSwizzle) {
        return adapter_.make_swizzle(value_of(node.operands[0]), graph_.lanes(node.operands[1]));
      }
    }
    return values_[id];
  }

  Graph& graph_;
  Adapter& adapter_;
  std::vector<Value>& values_;
  bool keeps_history_;
  std::vector<Value> operands_;
  std::vector<bool> is_made_ = std::vector<bool>(graph_.size());  // of constants
};

}  // namespace surefold::runtime
