#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "runtime/tables.hpp"

namespace surefold {

struct PassStatistics {
  std::size_t instructions_in = 0;
  std::size_t instructions_out = 0;
  double seconds = 0;
  std::map<std::string, std::uint64_t> fired;
};

// Of the rules that have fired, from a count for each.
inline std::map<std::string, std::uint64_t> counts_by_name(
    const runtime::Tables& tables, const std::vector<std::uint64_t>& fired) {
  std::map<std::string, std::uint64_t> counts;
  for (std::uint32_t rule = 0; rule < fired.size(); ++rule) {
    if (fired[rule] != 0) counts[tables.rules[rule].name] += fired[rule];
  }
  return counts;
}

}  // namespace surefold
