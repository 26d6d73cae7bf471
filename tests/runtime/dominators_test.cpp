#include "runtime/dominators.hpp"

#include <gtest/gtest.h>

#include <random>

namespace surefold::runtime {
namespace {

std::vector<bool> reached_without(const DominatorTree::Edges& edges, std::uint32_t barred) {
  std::vector<bool> is_reached(edges.size());
  for (std::vector<std::uint32_t> pending = {0}; !pending.empty();) {
    const std::uint32_t block = pending.back();
    pending.pop_back();
    if (block == barred || is_reached[block]) continue;
    is_reached[block] = true;
    pending.insert(pending.end(), edges[block].begin(), edges[block].end());
  }
  return is_reached;
}

TEST(Dominators, AreTheBlocksThatEveryPathCrosses) {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    DominatorTree::Edges edges(1 + random() % 16);
    for (std::vector<std::uint32_t>& next : edges) {
      for (unsigned count = random() % 4; count > 0; --count)
        next.push_back(random() % edges.size());
    }
    const DominatorTree tree(edges);
    const std::vector<bool> is_reachable = reached_without(edges, kNone);
    for (std::uint32_t a = 0; a < edges.size(); ++a) {
      ASSERT_EQ(tree.is_reachable(a), is_reachable[a]) << round;
      const std::vector<bool> is_reached = reached_without(edges, a);
      for (std::uint32_t b = 0; b < edges.size(); ++b) {
        ASSERT_TRUE(!is_reachable[b] || tree.dominates(a, b) == !is_reached[b]) << round;
      }
    }
  }
}

}  // namespace
}  // namespace surefold::runtime
