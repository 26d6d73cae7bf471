// The instructions that use each value. Many functions never need to know, so the graph keeps only
// counts, and the lists are first made when a rule asks. They lack the users outside the graph.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "graph.hpp"

namespace surefold::runtime {

class Users {
 public:
  explicit Users(Graph& graph) : graph_(graph) {}

  void start_function() {
    heads_.clear();
    link_count_ = 0;
  }

  // Call it before the graph replaces a value.
  void pass_on(NodeId old, NodeId successor) {
    if (heads_.empty() || graph_[successor].kind == NodeKind::Constant) return;
    catch_up();
    for (std::uint32_t at = heads_[old]; at != kNone;) {
      at = std::exchange(links_[at].next, std::exchange(heads_[successor], at));
    }
  }

  // How many uses there are before the first whose user fails `passes`.
  template <class Test>
  std::uint32_t count_while(NodeId id, Test passes) {
    if (heads_.size() < graph_.size()) catch_up();
    std::uint32_t count = 0;
    for (std::uint32_t at = heads_[id]; at != kNone; at = links_[at].next) {
      if (graph_[links_[at].user].kind == NodeKind::Dead) continue;
      if (!passes(links_[at].user)) break;
      ++count;
    }
    return count;
  }

 private:
  struct Link {
    NodeId user;
    std::uint32_t next;
  };

  // Lists the uses by the nodes that are new since the last call.
  [[gnu::noinline]] void catch_up() {
    NodeId user = slice_of(heads_).size;
    heads_.resize(graph_.size(), kNone);
    if (links_.size() < graph_.operand_room()) links_.resize(graph_.operand_room() * 2);
    std::uint32_t count = link_count_;
    for (; user < graph_.size(); ++user) {
      if (graph_[user].kind != NodeKind::Instruction) continue;
      for (const NodeId operand : graph_.operands_of(user)) {
        links_[count] = {user, std::exchange(heads_[graph_.resolve(operand)], count)};
        ++count;
      }
    }
    link_count_ = count;
  }

  Graph& graph_;
  std::vector<std::uint32_t> heads_;
  std::vector<Link> links_;
  std::uint32_t link_count_ = 0;
};

}  // namespace surefold::runtime
