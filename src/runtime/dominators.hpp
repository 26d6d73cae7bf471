// The dominator tree of a control-flow graph, by the iteration of Cooper, Harvey and Kennedy.
#pragma once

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
    const std::vector<std::uint32_t> finished = postorder(successors);
    find_parents(successors, finished);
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
    std::uint32_t finish = kNone;
    std::uint32_t place = 0;
    std::uint32_t size = 1;
    std::uint32_t depth = 0;
  };

  std::vector<std::uint32_t> postorder(const Edges& successors) {
    std::vector<std::uint32_t> finished;
    std::vector<bool> is_seen(successors.size());
    std::vector<std::pair<std::uint32_t, std::uint32_t>> stack = {{0, 0}};
    for (is_seen[0] = true; !stack.empty();) {
      const auto [id, taken] = stack.back();
      if (taken == successors[id].size()) {
        blocks_[id].finish = slice_of(finished).size;
        finished.push_back(id);
        stack.pop_back();
        continue;
      }
      const std::uint32_t next = successors[id][stack.back().second++];
      if (!is_seen[next]) stack.emplace_back(next, 0);
      is_seen[next] = true;
    }
    return finished;
  }

  std::uint32_t common_ancestor(std::uint32_t a, std::uint32_t b) const {
    while (a != b) {
      if (blocks_[a].finish > blocks_[b].finish) std::swap(a, b);
      a = blocks_[a].parent;
    }
    return a;
  }

  void find_parents(const Edges& successors, const std::vector<std::uint32_t>& finished) {
    Edges predecessors(successors.size());
    for (const std::uint32_t id : finished) {
      for (const std::uint32_t next : successors[id]) predecessors[next].push_back(id);
    }
    blocks_[0].parent = 0;
    for (bool has_changed = true; has_changed;) {
      has_changed = false;
      for (auto id = finished.rbegin() + 1; id != finished.rend(); ++id) {
        std::uint32_t parent = kNone;
        for (const std::uint32_t from : predecessors[*id]) {
          if (is_reachable(from)) parent = parent == kNone ? from : common_ancestor(parent, from);
        }
        has_changed |= std::exchange(blocks_[*id].parent, parent) != parent;
      }
    }
  }

  std::vector<Block> blocks_;
  std::vector<std::uint32_t> preorder_;
};

}  // namespace surefold::runtime
