#pragma once

#include <span>
#include <string>

#include "explain/explanation.hpp"

namespace surefold {

// Of `count` shards, the one with rules `number`, `number + count` and so on, counting from 1.
struct Shard {
  unsigned number = 1;
  unsigned count = 1;
};

struct ShardReport {
  Shard shard;
  std::vector<RuleResult> results;
};

std::string json_report(std::span<const RuleResult> results, Shard shard = {});
std::string json_report(std::span<const Explanation> explanations);
ShardReport read_json_report(const std::string& path);

}  // namespace surefold
