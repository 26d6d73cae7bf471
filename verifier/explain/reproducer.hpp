// A counterexample as a program: the pattern and the replacement as functions of the inputs that
// are not constants, with the failing arguments in a comment.
#pragma once

#include "prove/verdict.hpp"
#include "ruleset/rule_set.hpp"

namespace surefold {

enum class ReproducerFormat { Sir, Llvm };

// Throws an InputError if the format has no way to say something in the rule.
std::string reproducer(const RuleSet& rules, const Rule& rule, const Instance& instance,
                       const Counterexample& example, ReproducerFormat format);

}  // namespace surefold
