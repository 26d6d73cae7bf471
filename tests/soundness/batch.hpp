// Generated rules, read many at a time.
#pragma once

#include <string>
#include <vector>

#include "import/load.hpp"

namespace surefold {

struct Batch {
  std::string heading;             // one line
  std::vector<std::string> lines;  // a rule each
};

// Leaves out the rules that have errors.
RuleSet load_well_typed(Batch batch, const LoadOptions& options,
                        const std::vector<std::string>& context = {});

// NIR has its own names for their instructions.
std::string imports_of_every_processor(const std::string& dialect);

}  // namespace surefold
