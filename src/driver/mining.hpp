// New rules from the programs of one dialect.
#pragma once

#include "report/json.hpp"
#include "synth/discover.hpp"

namespace surefold {

struct MiningOptions {
  std::vector<std::string> rule_paths;  // the current database; none is the shipped one
  unsigned expressions = 1000;          // the most frequent, to be searched
  unsigned jobs = 0;
  Shard shard;
  std::string cache_path;
};

struct MinedRule {
  Discovery discovery;
  std::size_t saved = 0;  // instructions, over the programs
};

struct Mined {
  std::vector<MinedRule> rules;
  std::size_t instructions = 0;  // that the current rules leave in the programs
};

// Each rule has fired on the programs beside the database, and none loops there.
Mined mine(const std::string& dialect, const std::vector<std::string>& programs,
           const MiningOptions& options);

}  // namespace surefold
