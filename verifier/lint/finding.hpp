// What `lint` reports.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ruleset/rule_set.hpp"

namespace surefold {

struct Finding {
  enum class Kind : std::uint8_t { Loop, Shadowed, Costlier, Unlowered, Literal };

  Kind kind;
  std::vector<const Rule*> rules;
  Span place;
  std::string message;
  std::string witness;  // a `.sir` program for a loop or an unlowered operation; else the types
};

}  // namespace surefold
