// The concrete types at which an operation applies and a rule holds.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "ruleset/rule_set.hpp"

namespace surefold {

// The slots of the operation's body for these types, if its signature takes them. For a lane-wise
// operation they are those of one lane.
std::optional<Instance> bind_signature(const Operation& operation, std::span<const Type> operands,
                                       Type result);

// Whether the signature takes these types and the whole definition has a meaning at them.
bool admits(const RuleSet& rules, OpId operation, std::span<const Type> operands, Type result);

// Visits the instances of a body, narrowest first, until `visit` returns false.
void for_each_instance(const RuleSet& rules, const Body& body,
                       const std::function<bool(const Instance&)>& visit);

// The first `most` of them.
std::vector<Instance> instances_of(const RuleSet& rules, const Body& body,
                                   std::size_t most = SIZE_MAX);

// The literal's bits, unless it fits the type neither signed nor unsigned.
std::optional<Wide> literal_bits(const Literal& literal, Type type);

// The bits of a Literal, Width or LaneCount expression, likewise.
std::optional<Wide> literal_bits(const Expr& expr, const Instance& instance);

}  // namespace surefold
