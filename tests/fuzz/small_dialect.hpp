// Elaborating a whole dialect takes a hundred times as long as a short rule does.
#pragma once

#include <optional>

#include "lang/syntax.hpp"
#include "ruleset/rule_set.hpp"

namespace surefold {

// The file over only those shipped definitions that it needs. Nothing if it has an error.
std::optional<RuleSet> elaborate_over_small_dialect(const syntax::File& file);

}  // namespace surefold
