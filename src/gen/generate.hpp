// From proved rules to the tables of a pass.
#pragma once

#include <string>
#include <vector>

#include "gen/pass_tables.hpp"
#include "gen/transfers.hpp"
#include "prove/check.hpp"
#include "runtime/settings.hpp"

namespace surefold {

struct GenerateOptions {
  // The operations that the host has; empty is all.
  std::vector<std::string> host_ops;
  // A target to fix: its name, and its features and legality as a host would give them.
  std::string target;
  runtime::Settings target_settings;
};

PassTables generate_tables(const CheckedRules& checked, Transfers& transfers,
                           const GenerateOptions& options = {});

}  // namespace surefold
