// Tells a rule set that never stops from one that has much to do. Work is charged to the host
// instruction that it descends from. When one has used half its allowance, the rules that go on
// firing there are noted, and when it has used all, they are the loop.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "graph.hpp"

namespace surefold::runtime {

class LoopWatch {
 public:
  void start(std::uint32_t node_count) {
    spent_.clear();
    node_count_ = node_count;
    suspect_ = 0;
    rules_.clear();
    sweep_cost_ = 0;
  }

  // The next rewrite also pays for the sweep that it made necessary.
  void charge_sweep() { sweep_cost_ = node_count_ / 32; }

  // Returns whether to give up.
  bool charge(NodeId origin, std::uint32_t rule) {
    if (spent_.empty()) spent_.resize(node_count_);
    const std::uint64_t spent = spent_[origin] += 1 + sweep_cost_;
    const std::uint64_t half = 4096 + std::uint64_t{node_count_} * 2;
    sweep_cost_ = 0;
    if (spent < half) return false;
    // A loop elsewhere must still be caught if the suspect comes to rest.
    if (suspect_ == 0 || (origin != suspect_ && spent > spent_[suspect_] + half / 2)) {
      suspect_ = origin;
      limit_ = spent + half;
      rules_.clear();
    }
    if (origin != suspect_) return false;
    const auto place = std::lower_bound(rules_.begin(), rules_.end(), rule);
    if (place == rules_.end() || *place != rule) rules_.insert(place, rule);
    return spent >= limit_;
  }

  const std::vector<std::uint32_t>& rules() const { return rules_; }

 private:
  std::vector<std::uint32_t> spent_;
  std::uint32_t node_count_ = 0;
  std::uint32_t sweep_cost_ = 0;
  NodeId suspect_ = 0;
  std::uint64_t limit_ = 0;
  std::vector<std::uint32_t> rules_;
};

}  // namespace surefold::runtime
