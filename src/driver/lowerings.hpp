// `superopt --lower`.
#pragma once

#include "driver/search.hpp"

namespace surefold {

// Prints a rule for each core operation that the target lacks, where one is found that the
// database has not, or has at a higher cost. Returns the exit status.
int report_lowerings(const SearchSetting& setting, const LoadOptions& loading,
                     const std::vector<std::string>& files, bool as_json);

}  // namespace surefold
