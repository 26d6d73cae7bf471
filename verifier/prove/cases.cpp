#include "prove/cases.hpp"

#include <bit>

#include "prove/bits/diagram.hpp"

namespace surefold {
namespace {

using enum Primitive;

constexpr std::size_t kMostCases = 1 << 13;
constexpr std::size_t kDiagramBudget = 100'000;

// The bits that steer shifts, and those that are operands of products and quotients.
struct Steering {
  Bits counts;  // of those that are not computed from data
  Bits all_counts;
  Bits factors;
};

Steering find_steering(Goal& goal, const Blaster& blaster) {
  Steering steering;
  const TermId claim = goal.claim();
  const auto append = [](Bits& all, const Bits& more) {
    all.insert(all.end(), more.begin(), more.end());
  };
  for (const TermId id : goal.arena().reachable({&claim, 1})) {
    const Term term = goal.arena()[id];
    const auto [a, b, unused] = term.operands;
    if (is_shift(term.primitive)) {
      append(steering.all_counts, blaster.bits(b));
      for (const std::uint32_t node : blaster.count_variables(term))
        steering.counts.push_back(2 * node);
    }
    if (!is_product_or_quotient(term.primitive)) continue;
    append(steering.factors, blaster.bits(b));
    const bool is_product = term.primitive < UDiv;
    if (is_product && !is_constant(blaster.bits(b))) append(steering.factors, blaster.bits(a));
  }
  return steering;
}

// The variables of the input `word` that are in the sorted `nodes`, as a mask.
Wide mask_among(const Bits& word, const std::vector<std::uint32_t>& nodes) {
  Wide mask = 0;
  for (std::size_t i = 0; i < word.size(); ++i) {
    if (std::ranges::binary_search(nodes, node_of(word[i]))) mask |= Wide{1} << i;
  }
  return mask;
}

// The values that the input's steering bits can take, under the facts that speak of it alone.
std::optional<std::vector<FixedBits>> values_of(Goal& goal, Blaster& blaster, std::size_t input,
                                                Wide steering_bits) {
  Circuit& circuit = blaster.circuit();
  const Bits& word = blaster.bits(goal.arena().inputs()[input]);
  std::vector<std::uint32_t> variables;
  for (const Bit bit : word) variables.push_back(node_of(bit));

  Bit own_facts = kOne;
  for (const Bit fact : circuit.conjuncts(blaster.claim())) {
    if (std::ranges::includes(variables, circuit.support({&fact, 1}))) {
      own_facts = circuit.both(own_facts, fact);
    }
  }
  // Facts that reach past the steering bits may leave few values, or may only add more bits.
  const Wide with_facts = steering_bits | mask_among(word, circuit.support({&own_facts, 1}));
  std::optional<std::vector<FixedBits>> best;
  for (const auto& [facts, mask] :
       {std::pair(own_facts, with_facts), std::pair(kOne, steering_bits)}) {
    const std::size_t limit = best ? best->size() : kMostCases;
    if (facts == kOne && count_ones(mask) >= std::bit_width(limit)) continue;
    Bit claim = facts;
    for (std::size_t i = 0; i < word.size(); ++i) {
      if ((mask >> i & 1) == 0) claim = circuit.both(claim, flip(word[i]));
    }
    Diagrams diagrams(circuit, {variables.rbegin(), variables.rend()});
    if (const auto values = diagrams.solutions(claim, variables, limit, kDiagramBudget)) {
      best.emplace();
      for (const Wide value : *values) best->push_back({input, mask, value});
    }
  }
  return best;
}

}  // namespace

std::vector<FixedBits> forced_bits(Goal& goal, Blaster& blaster) {
  const std::vector<Bit> facts = blaster.circuit().conjuncts(blaster.claim());
  std::vector<FixedBits> forced;
  for (std::size_t input = 0; input < goal.arena().inputs().size(); ++input) {
    FixedBits fixed{input, 0, 0};
    const Bits& word = blaster.bits(goal.arena().inputs()[input]);
    for (std::size_t i = 0; i < word.size(); ++i) {
      const bool is_one = std::ranges::binary_search(facts, word[i]);
      fixed.bits |= Wide{is_one} << i;
      fixed.mask |= Wide{is_one || std::ranges::binary_search(facts, flip(word[i]))} << i;
    }
    if (fixed.mask != 0) forced.push_back(fixed);
  }
  return forced;
}

std::optional<CaseSplit> find_case_split(Goal& goal, Blaster& blaster) {
  const Steering steering = find_steering(goal, blaster);
  const std::vector<std::uint32_t> counts = blaster.circuit().support(steering.counts);
  const std::vector<std::uint32_t> all_counts = blaster.circuit().support(steering.all_counts);
  const std::vector<std::uint32_t> factors = blaster.circuit().support(steering.factors);
  const auto cost = [](const CaseSplit& split) {
    return std::pair(!split.removes_costly_operation, split.cases.size());
  };
  std::optional<CaseSplit> best;
  for (std::size_t input = 0; input < goal.arena().inputs().size(); ++input) {
    const Bits& word = blaster.bits(goal.arena().inputs()[input]);
    const Wide in_factors = mask_among(word, factors);
    Wide in_counts = mask_among(word, counts);
    if (in_counts == 0) in_counts = mask_among(word, all_counts);
    if ((in_factors | in_counts) == 0) continue;
    auto cases = values_of(goal, blaster, input, in_factors | in_counts);
    if (!cases) continue;
    CaseSplit split{std::move(*cases), in_factors != 0};
    if (!best || cost(split) < cost(*best)) best = std::move(split);
  }
  return best;
}

}  // namespace surefold
