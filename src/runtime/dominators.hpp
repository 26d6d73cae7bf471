// The dominator tree of a control-flow graph, by the method of Lengauer and Tarjan, whose time is
// nearly linear on any graph.
//
// A depth-first search numbers the blocks. A block's semidominator is the earliest block with a
// path to it through later blocks only. It is the dominator too, unless a block between the two in
// the search tree has an earlier semidominator; then the dominator is that block's.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "tables.hpp"

namespace surefold::runtime {

class DominatorTree {
 public:
  using Edges = std::vector<std::vector<std::uint32_t>>;

  // Block 0 is the entry.
  explicit DominatorTree(const Edges& successors) : blocks_(successors.size()) {
    if (successors.empty()) return;
    Search search(successors);
    search.find_dominators();
    for (const Search::Visit& visit : search.visits)
      blocks_[visit.block].parent = search.visits[visit.dominator].block;
    const std::vector<std::uint32_t>& finished = search.finished;
    // A parent finishes after its children, so sizes add up forwards and places go out backwards.
    for (const std::uint32_t id : finished) {
      if (id != 0) blocks_[blocks_[id].parent].size += blocks_[id].size;
    }
    std::vector<std::uint32_t> next_place(blocks_.size(), 1);
    preorder_.resize(finished.size());
    for (auto id = finished.rbegin() + 1; id != finished.rend(); ++id) {
      Block& block = blocks_[*id];
      block.depth = blocks_[block.parent].depth + 1;
      block.place = next_place[block.parent];
      next_place[block.parent] += block.size;
      next_place[*id] = block.place + 1;
      preorder_[block.place] = *id;
    }
    for (std::uint32_t id = 0; id < blocks_.size(); ++id) {
      if (is_reachable(id)) continue;
      blocks_[id].place = slice_of(preorder_).size;
      preorder_.push_back(id);
    }
  }

  // Unreachable blocks come last, in their own order, each as a tree of its own.
  const std::vector<std::uint32_t>& preorder() const { return preorder_; }
  unsigned depth(std::uint32_t block) const { return blocks_[block].depth; }
  bool is_reachable(std::uint32_t block) const { return blocks_[block].parent != kNone; }
  // Whatever comes earlier in the preorder dominates an unreachable block.
  bool dominates(std::uint32_t a, std::uint32_t b) const {
    return blocks_[a].place <= blocks_[b].place &&
           (!is_reachable(b) || blocks_[b].place < blocks_[a].place + blocks_[a].size);
  }

 private:
  struct Block {
    std::uint32_t parent = kNone;

    std::uint32_t place = 0;
    std::uint32_t size = 1;
    std::uint32_t depth = 0;
  };

  // Its numbers count the blocks in the order of their visits.
  struct Search {
    struct Visit {
      std::uint32_t block;
      std::uint32_t parent;
      std::uint32_t ancestor;  // skips up the search tree, over visits that are done
      std::uint32_t semi;
      std::uint32_t least;  // of those skipped, the one with the earliest semidominator
      std::uint32_t dominator = 0;
      std::uint32_t first_edge = kNone;     // of the list of those that come in
      std::uint32_t first_waiting = kNone;  // of the list of visits whose semidominator this is
      std::uint32_t next_waiting = kNone;
    };
    struct Edge {
      std::uint32_t from;
      std::uint32_t next;
    };

    explicit Search(const Edges& successors) {
      std::vector<std::uint32_t> numbers(successors.size(), kNone);
      std::vector<std::pair<std::uint32_t, std::uint32_t>> stack;
      const auto enter = [&](std::uint32_t block, std::uint32_t parent) {
        const std::uint32_t number = numbers[block] = slice_of(visits).size;
        visits.push_back({block, parent, parent, number, number});
        stack.emplace_back(block, 0);
      };
      for (enter(0, 0); !stack.empty();) {
        const auto [block, taken] = stack.back();
        if (taken == successors[block].size()) {
          finished.push_back(block);
          stack.pop_back();
          continue;
        }
        const std::uint32_t next = successors[block][stack.back().second++];
        if (numbers[next] == kNone) enter(next, numbers[block]);
        edges.push_back({numbers[block],
                         std::exchange(visits[numbers[next]].first_edge, slice_of(edges).size)});
      }
    }

    // Of `start` and its ancestors from `done` on, the one with the earliest semidominator.
    std::uint32_t least_above(std::uint32_t start, std::uint32_t done) {
      for (std::uint32_t at = start; visits[at].ancestor >= done; at = visits[at].ancestor) {
        path.push_back(at);
      }
      for (; !path.empty(); path.pop_back()) {
        Visit& visit = visits[path.back()];
        const Visit& above = visits[visit.ancestor];
        if (visits[above.least].semi < visits[visit.least].semi) visit.least = above.least;
        visit.ancestor = above.ancestor;
      }
      return visits[start].least;
    }

    void find_dominators() {
      for (std::uint32_t at = slice_of(visits).size - 1; at > 0; --at) {
        Visit& visit = visits[at];
        for (std::uint32_t edge = visit.first_edge; edge != kNone; edge = edges[edge].next) {
          visit.semi = std::min(visit.semi, visits[least_above(edges[edge].from, at + 1)].semi);
        }
        visit.next_waiting = std::exchange(visits[visit.semi].first_waiting, at);
        for (std::uint32_t waiting = std::exchange(visits[visit.parent].first_waiting, kNone);
             waiting != kNone; waiting = visits[waiting].next_waiting) {
          const std::uint32_t least = least_above(waiting, at);
          visits[waiting].dominator = visits[least].semi < visit.parent ? least : visit.parent;
        }
      }
      for (Visit& visit : visits) {
        if (visit.dominator != visit.semi) visit.dominator = visits[visit.dominator].dominator;
      }
    }

    std::vector<Visit> visits;
    std::vector<Edge> edges;
    std::vector<std::uint32_t> finished;  // blocks, in postorder
    std::vector<std::uint32_t> path;
  };

  std::vector<Block> blocks_;
  std::vector<std::uint32_t> preorder_;
};

}  // namespace surefold::runtime
