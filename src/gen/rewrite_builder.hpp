// One rule at one instance, as rows of the tables.
#pragma once

#include <optional>

#include "gen/rule_shape.hpp"
#include "gen/table_writer.hpp"
#include "gen/transfers.hpp"

namespace surefold {

// Its `rule` is left for the caller. There is none where the types alone fail the condition.
std::optional<runtime::Rewrite> make_rewrite(const RuleSet& rules, const Rule& rule,
                                             const RuleShape& shape, const Instance& instance,
                                             Transfers& transfers, TableWriter& writer);

}  // namespace surefold
