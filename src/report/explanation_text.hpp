#pragma once

#include "explain/explanation.hpp"

namespace surefold {

// The inputs, then both sides as trees.
std::string trace_text(const Trace& trace);
std::string repairs_text(const Explanation& explanation);
std::string explanation_text(const Explanation& explanation, bool colour);

// `1 of 256 inputs fails (0.39%)`.
std::string share_text(const FailureShare& share);

}  // namespace surefold
