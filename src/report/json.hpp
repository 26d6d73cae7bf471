#pragma once

#include <span>
#include <string>

#include "prove/verdict.hpp"

namespace surefold {

std::string json_report(std::span<const RuleResult> results);

}  // namespace surefold
