#include "prove/bits/circuit.hpp"

#include <bit>

#include "prove/time_limit.hpp"

namespace surefold {
namespace {

constexpr std::size_t kFirstBucketCount = 1024;
// A SAT solver needs about 500 bytes for each.
constexpr std::size_t kMostGates = 1 << 20;

}  // namespace

Circuit::Circuit() : buckets_(kFirstBucketCount) {
  gates_.reserve(kFirstBucketCount / 2);
  variable();
}

Bit Circuit::variable() {
  gates_.push_back({GateKind::Variable, {}});
  return static_cast<Bit>(gates_.size() - 1) * 2;
}

Bit Circuit::make(const Gate& gate) {
  count_steps();
  const ReducedGate reduced = reduce(gate);
  if (reduced.settled != kNoBit) return reduced.settled ^ reduced.negated;
  if (gates_.size() * 2 >= buckets_.size()) {
    buckets_.assign(std::bit_ceil(gates_.size() * 6), 0);
    for (std::uint32_t node = 1; node < gates_.size(); ++node) {
      if (!is_variable(node)) bucket(gates_[node]) = node;
    }
  }
  std::uint32_t& node = bucket(reduced.gate);
  if (node == 0) {
    if (gates_.size() > kMostGates) give_up();
    node = static_cast<std::uint32_t>(gates_.size());
    gates_.push_back(reduced.gate);
  }
  return node * 2 + reduced.negated;
}

std::uint32_t& Circuit::bucket(const Gate& gate) {
  const std::size_t mask = buckets_.size() - 1;
  std::size_t index = hash(gate) & mask;
  while (buckets_[index] != 0 && gates_[buckets_[index]] != gate) index = (index + 1) & mask;
  return buckets_[index];
}

std::vector<std::uint32_t> Circuit::cone(std::span<const Bit> roots) const {
  if (roots.empty()) return {};
  std::vector<char> is_needed(node_of(std::ranges::max(roots)) + 1);
  count_steps(is_needed.size());
  for (const Bit root : roots) is_needed[node_of(root)] = 1;
  std::vector<std::uint32_t> nodes;
  for (auto node = static_cast<std::uint32_t>(is_needed.size() - 1); node > 0; --node) {
    if (is_needed[node] == 0) continue;
    nodes.push_back(node);
    for (const Bit in : gates_[node].in) is_needed[node_of(in)] = 1;
  }
  std::ranges::reverse(nodes);
  return nodes;
}

std::vector<std::uint32_t> Circuit::support(std::span<const Bit> roots) const {
  std::vector<std::uint32_t> nodes = cone(roots);
  std::erase_if(nodes, [&](std::uint32_t node) { return !is_variable(node); });
  return nodes;
}

std::vector<Bit> Circuit::conjuncts(Bit root) const {
  std::vector<Bit> parts;
  std::vector<bool> is_seen(root + 2);
  for (std::vector<Bit> open = {root}; !open.empty();) {
    const Bit bit = open.back();
    open.pop_back();
    if (is_seen[bit]) continue;
    is_seen[bit] = true;
    const Gate& gate = gates_[node_of(bit)];
    if (gate.kind == GateKind::And && !is_negated(bit)) {
      open.insert(open.end(), {gate.in[0], gate.in[1]});
    } else {
      parts.push_back(bit);
    }
  }
  std::ranges::sort(parts);
  return parts;
}

}  // namespace surefold
