// Answers to "does this instance have a counterexample?" that need no engine.
#pragma once

#include <random>

#include "ir/kernels.hpp"
#include "prove/decide.hpp"

namespace surefold {

// Evaluates the claim on every input. Unknown if they are too many.
Answer try_every_input(const TermArena& arena, TermId claim);

// Runs both sides an instruction at a time, as the interpreter does, and compares them without the
// prover's obligation. Impossible needs every input to be tried and no result to be open.
Answer interpret(const RuleSet& rules, const Rule& rule, const Instance& instance,
                 ir::Kernels& kernels, std::mt19937_64& random);

}  // namespace surefold
