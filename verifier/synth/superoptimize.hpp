// The cheapest code that does what given code does.
#pragma once

#include "synth/constants.hpp"
#include "synth/kernels.hpp"

namespace surefold {

struct SearchOptions {
  CostModel costs;
  double timeout_seconds = 60;
  unsigned jobs = 0;
  double longest_pass_seconds = 1e9;  // by the estimate of its work
  std::function<void(unsigned cost, std::size_t done, std::size_t total)> on_progress;
};

struct SearchResult {
  Code code;                     // proved; the input if nothing cheaper was found
  std::optional<unsigned> cost;  // none if the code has an instruction that is not allowed
  // No program costs less, among those whose constants are `bound_tier`'s.
  unsigned lower_bound = 0;
  Tier bound_tier = Tier::Large;
  bool ran_out_of_time = false;
};

// Searches by rising cost.
SearchResult search_whole(const RuleSet& rules, const Problem& problem,
                          const SearchOptions& options);

// Improves long code window by window first.
SearchResult superoptimize(const RuleSet& rules, const Problem& problem,
                           const SearchOptions& options);

}  // namespace surefold
