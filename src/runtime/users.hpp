// Questions about a value's users. Few matches get far enough to ask one, so the graph keeps only
// counts, and the lists are made on demand, at most once a sweep. A list that falls short of the
// count means a user outside the graph, or one newer than the list, of which nothing is assumed.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "analysis.hpp"

namespace surefold::runtime {

class Users {
 public:
  Users(Graph& graph, Analysis& analysis) : graph_(graph), analysis_(analysis) {}

  void forget() { heads_.clear(); }

  bool any_is(NodeId id, Slice<std::uint32_t> ops) { return count_among(id, ops) > 0; }
  bool all_are(NodeId id, Slice<std::uint32_t> ops) {
    return count_among(id, ops) == graph_[id].uses;
  }

  // The bits that some user may read, in any lane.
  std::uint64_t demanded(NodeId id) {
    unsigned budget = kDemandBudget;
    return demanded(id, kDemandDepth, budget);
  }

 private:
  static constexpr unsigned kDemandDepth = 4;
  static constexpr unsigned kDemandBudget = 32;
  static constexpr unsigned kNearby = 192;
  static constexpr unsigned kMostNearbyUses = 16;

  struct Link {
    NodeId user;
    std::uint32_t next;
  };

  void make_lists() {
    heads_.assign(graph_.size(), kNone);
    links_.clear();
    for (NodeId user = 1; user < graph_.size(); ++user) {
      if (graph_[user].kind != NodeKind::Instruction) continue;
      for (const NodeId operand : graph_.operands_of(user)) {
        std::uint32_t& head = heads_[graph_.resolve(operand)];
        links_.push_back({user, head});
        head = slice_of(links_).size - 1;
      }
    }
  }

  // Most users stand close after their operand. Returns whether that accounts for every use.
  bool find_nearby(NodeId id, NodeId* users) {
    const std::uint32_t uses = graph_[id].uses;
    const NodeId first = graph_.origin(id) + 1;
    std::uint32_t found = 0;
    for (NodeId user = first;
         found < uses && uses <= kMostNearbyUses && user < std::min(first + kNearby, graph_.size());
         ++user) {
      if (graph_[user].kind != NodeKind::Instruction) continue;
      for (const NodeId operand : graph_.operands_of(user)) {
        if (graph_.resolve(operand) == id) users[found++] = user;
      }
    }
    return found == uses;
  }

  // Calls `visit` once for each listed use of a value that is still in place.
  template <class Visit>
  void for_each_use(NodeId id, Visit visit) {
    NodeId nearby[kMostNearbyUses];
    if (find_nearby(id, nearby)) {
      std::for_each(nearby, nearby + graph_[id].uses, visit);
      return;
    }
    if (heads_.empty()) make_lists();
    for (std::uint32_t at = id < heads_.size() ? heads_[id] : kNone; at != kNone;
         at = links_[at].next) {
      if (graph_[links_[at].user].kind == NodeKind::Instruction) visit(links_[at].user);
    }
  }

  std::uint32_t count_among(NodeId id, Slice<std::uint32_t> ops) {
    std::uint32_t count = 0;
    for_each_use(id, [&](NodeId user) {
      count += std::find(ops.begin(), ops.end(), graph_[user].op) != ops.end();
    });
    return count;
  }

  std::uint64_t demanded(NodeId id, unsigned depth, unsigned& budget) {
    const std::uint64_t all = ones<std::uint64_t>(graph_[id].type.width);
    const std::uint32_t uses = graph_[id].uses;
    if (depth == 0 || uses > budget || graph_[id].is_used_outside) return all;
    budget -= uses;
    std::uint64_t read = 0;
    std::uint32_t listed = 0;
    for_each_use(id, [&](NodeId user) {
      ++listed;
      if ((read & all) == all) return;
      read |= analysis_.demanded_by(user, demanded(user, depth - 1, budget), id);
    });
    return listed == uses ? read & all : all;
  }

  Graph& graph_;
  Analysis& analysis_;
  std::vector<std::uint32_t> heads_;
  std::vector<Link> links_;
};

}  // namespace surefold::runtime
