// Real rules with one thing changed are near misses, where an unsound engine would show.
#pragma once

#include <random>

#include "lang/syntax.hpp"

namespace surefold {

// A rule of the set, which keeps its syntax, with a change that may be a type error.
syntax::Rule random_mutant(const RuleSet& rules, std::mt19937_64& random);

}  // namespace surefold
