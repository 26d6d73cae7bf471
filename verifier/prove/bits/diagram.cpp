#include "prove/bits/diagram.hpp"

#include <bit>

#include "prove/time_limit.hpp"

namespace surefold {
namespace {

constexpr std::uint32_t kTerminalLevel = ~std::uint32_t{0};
constexpr std::size_t kFirstBucketCount = 2048;

}  // namespace

Diagrams::Diagrams(const Circuit& circuit, std::vector<std::uint32_t> order)
    : circuit_(circuit),
      order_(std::move(order)),
      of_gate_{kZero},
      nodes_{{kTerminalLevel, kZero, kZero}} {
  grow();
  of_gate_.resize(circuit.size(), kNoBit);
  for (std::uint32_t level = 0; level < order_.size(); ++level) {
    of_gate_[order_[level]] = make_node(level, kZero, kOne);
  }
}

// A claim is mostly "the condition holds, and some bit differs". Each of those bits is tried apart,
// since their disjunction can be far larger than any of them.
CircuitDecision Diagrams::decide(Bit claim, std::size_t budget) {
  budget_ = budget;
  std::vector<Bit> conditions = circuit_.conjuncts(claim);
  const std::vector<Bit> agreements = circuit_.conjuncts(flip(conditions.back()));
  conditions.pop_back();

  Bit assumed = kNoBit;
  for (const Bit agreement : agreements) {
    const Bit difference = diagram_of(flip(agreement));
    if (difference == kZero) continue;
    if (difference == kNoBit) return {};
    if (assumed == kNoBit) {
      assumed = kOne;
      for (const Bit condition : conditions) {
        if (assumed != kZero) assumed = conjunction(assumed, diagram_of(condition));
      }
    }
    if (assumed == kZero) break;
    const Bit found = conjunction(assumed, difference);
    if (found != kZero) return found == kNoBit ? CircuitDecision{} : witness(found);
  }
  return {Answer::Impossible};
}

std::optional<std::vector<Wide>> Diagrams::solutions(Bit claim,
                                                     std::span<const std::uint32_t> variables,
                                                     std::size_t limit, std::size_t budget) {
  budget_ = budget;
  std::vector<std::pair<Bit, Wide>> partial = {{diagram_of(claim), 0}};
  if (partial[0].first == kNoBit) return std::nullopt;
  for (std::uint32_t level = 0; level < order_.size(); ++level) {
    const std::size_t position = std::ranges::find(variables, order_[level]) - variables.begin();
    if (position == variables.size()) continue;
    std::vector<std::pair<Bit, Wide>> longer;
    for (const auto& [rest, value] : partial) {
      for (const bool bit : {false, true}) {
        const Bit next = branch(rest, level, bit);
        if (next != kZero) longer.emplace_back(next, value | Wide{bit} << position);
      }
    }
    if (longer.size() > limit) return std::nullopt;
    partial = std::move(longer);
  }
  std::vector<Wide> values;
  for (const auto& [rest, value] : partial) {
    if (rest != kZero) values.push_back(value);
  }
  return values;
}

Bit Diagrams::diagram_of(Bit root) {
  of_gate_.resize(circuit_.size(), kNoBit);
  for (std::vector<std::uint32_t> open = {node_of(root)}; !open.empty();) {
    const std::uint32_t node = open.back();
    if (of_gate_[node] != kNoBit) {
      open.pop_back();
      continue;
    }
    Gate gate = circuit_[node];
    for (Bit& in : gate.in) {
      if (of_gate_[node_of(in)] == kNoBit) open.push_back(node_of(in));
      in = of_gate_[node_of(in)] ^ (in & 1);
    }
    if (open.back() != node) continue;
    of_gate_[node] = apply(gate);
    if (of_gate_[node] == kNoBit) return kNoBit;
  }
  return of_gate_[node_of(root)] ^ (root & 1);
}

Bit Diagrams::conjunction(Bit a, Bit b) {
  return a == kNoBit || b == kNoBit ? kNoBit : apply({GateKind::And, {a, b, kZero}});
}

Bit Diagrams::apply(const Gate& gate) {
  const ReducedGate reduced = reduce(gate);
  if (reduced.settled != kNoBit) return reduced.settled ^ reduced.negated;
  const std::size_t key = hash(reduced.gate);
  if (const Memo& memo = memos_[key & (memos_.size() - 1)]; memo.gate == reduced.gate) {
    return memo.result ^ reduced.negated;
  }
  if (budget_ == 0) return kNoBit;
  --budget_;
  count_steps();

  const auto [a, b, c] = reduced.gate.in;
  const std::uint32_t level =
      std::min({nodes_[node_of(a)].level, nodes_[node_of(b)].level, nodes_[node_of(c)].level});
  const auto apply_branch = [&, a = a, b = b, c = c](bool value) {
    return apply({reduced.gate.kind,
                  {branch(a, level, value), branch(b, level, value), branch(c, level, value)}});
  };
  const Bit low = apply_branch(false);
  const Bit high = low == kNoBit ? kNoBit : apply_branch(true);
  if (high == kNoBit) return kNoBit;
  const Bit result = make_node(level, low, high);
  memos_[key & (memos_.size() - 1)] = {reduced.gate, result};
  return result ^ reduced.negated;
}

Bit Diagrams::branch(Bit diagram, std::uint32_t level, bool value) const {
  const Node& node = nodes_[node_of(diagram)];
  return node.level != level ? diagram : (value ? node.high : node.low) ^ (diagram & 1);
}

Bit Diagrams::make_node(std::uint32_t level, Bit low, Bit high) {
  if (low == high) return low;
  if (nodes_.size() * 2 >= buckets_.size()) grow();
  const Bit negated = low & 1;
  const Node node{level, low ^ negated, high ^ negated};
  std::uint32_t& index = bucket(node);
  if (index == 0) {
    index = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back(node);
  }
  return index * 2 + negated;
}

std::uint32_t& Diagrams::bucket(const Node& node) {
  const std::size_t mask = buckets_.size() - 1;
  std::size_t index = hash_triple(node.low, node.high, node.level) & mask;
  while (buckets_[index] != 0 && nodes_[buckets_[index]] != node) index = (index + 1) & mask;
  return buckets_[index];
}

void Diagrams::grow() {
  buckets_.assign(std::max(kFirstBucketCount, buckets_.size() * 4), 0);
  nodes_.reserve(buckets_.size() / 2);
  for (std::uint32_t index = 1; index < nodes_.size(); ++index) bucket(nodes_[index]) = index;
  std::vector<Memo> memos(buckets_.size() / 2);
  for (const Memo& memo : memos_) memos[hash(memo.gate) & (memos.size() - 1)] = memo;
  memos_ = std::move(memos);
}

CircuitDecision Diagrams::witness(Bit diagram) const {
  CircuitDecision decision{Answer::Possible, std::vector<bool>(circuit_.size())};
  while (diagram != kOne) {
    const std::uint32_t level = nodes_[node_of(diagram)].level;
    const bool value = branch(diagram, level, false) == kZero;
    decision.values[order_[level]] = value;
    diagram = branch(diagram, level, value);
  }
  return decision;
}

}  // namespace surefold
