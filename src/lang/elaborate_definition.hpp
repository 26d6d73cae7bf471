#pragma once

#include "lang/definitions.hpp"

namespace surefold {

// Nothing for a `def` that uses predicates, which has a meaning only inside a condition.
std::optional<Operation> elaborate_definition(const syntax::Definition& written, const Unit& unit,
                                              Definitions& definitions);

}  // namespace surefold
