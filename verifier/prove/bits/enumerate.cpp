#include "prove/bits/enumerate.hpp"

#include <bit>
#include <cmath>

#include "prove/time_limit.hpp"
#include "support/vector_clones.hpp"

namespace surefold {
namespace {

constexpr unsigned kWordVariables = 6;
constexpr unsigned kBlockVariables = 9;
constexpr unsigned kBlockWords = 1U << (kBlockVariables - kWordVariables);
constexpr double kSecondsPerGateAndBlock = 2e-9;

struct alignas(64) Block {
  std::array<std::uint64_t, kBlockWords> words;
};

// A gate whose inputs number blocks, and not nodes.
struct Placed {
  Gate gate;
  std::uint32_t block;
};

template <GateKind kKind>
[[gnu::always_inline]] inline void run_gate(const Placed& placed, Block* blocks) {
  const auto read = [&](unsigned input, unsigned word) {
    const Bit bit = placed.gate.in[input];
    return blocks[node_of(bit)].words[word] ^ (0 - std::uint64_t{bit & 1});
  };
  Block out;
  for (unsigned i = 0; i < kBlockWords; ++i) {
    out.words[i] = gate_output(kKind, read(0, i), read(1, i), read(2, i));
  }
  blocks[placed.block] = out;
}

SUREFOLD_VECTOR_CLONES void run_gates(const Placed* gates, std::size_t count, Block* blocks) {
  for (std::size_t i = 0; i < count; ++i) {
    const Placed& placed = gates[i];
    switch (placed.gate.kind) {
      case GateKind::And: run_gate<GateKind::And>(placed, blocks); break;
      case GateKind::Xor: run_gate<GateKind::Xor>(placed, blocks); break;
      case GateKind::Ite: run_gate<GateKind::Ite>(placed, blocks); break;
      default: run_gate<GateKind::Majority>(placed, blocks); break;
    }
  }
}

// Case number n gives variable i the value of bit i of n.
Block variable_block(unsigned variable, std::uint64_t first_case) {
  Block block;
  for (unsigned i = 0; i < kBlockWords; ++i) {
    block.words[i] = variable < kWordVariables
                         ? ~(~std::uint64_t{0} / ((std::uint64_t{1} << (1U << variable)) + 1))
                         : 0 - ((first_case + i * 64) >> variable & 1);
  }
  return block;
}

}  // namespace

Enumeration::Enumeration(const Circuit& circuit, Bit claim) : circuit_(circuit), claim_(claim) {
  for (const std::uint32_t node : circuit.cone({&claim, 1})) {
    (circuit.is_variable(node) ? variables_ : gates_).push_back(node);
  }
}

double Enumeration::seconds() const {
  if (variables_.size() >= 64) return HUGE_VAL;
  const int doublings = std::max(0, static_cast<int>(variables_.size() - kBlockVariables));
  return std::ldexp(kSecondsPerGateAndBlock * static_cast<double>(gates_.size() + 1), doublings);
}

CircuitDecision Enumeration::decide() const {
  std::vector<std::uint32_t> block_of(circuit_.size());
  std::uint32_t count = 1;
  for (const std::uint32_t node : variables_) block_of[node] = count++;
  std::vector<Placed> program;
  for (const std::uint32_t node : gates_) {
    Placed& placed = program.emplace_back(Placed{circuit_[node], block_of[node] = count++});
    for (Bit& in : placed.gate.in) in = block_of[node_of(in)] * 2 + (in & 1);
  }

  std::vector<Block> blocks(count);
  const std::uint64_t negation = 0 - std::uint64_t{claim_ & 1};
  for (std::uint64_t first = 0; first >> variables_.size() == 0; first += 1U << kBlockVariables) {
    count_steps(count);
    for (unsigned i = 0; i < variables_.size(); ++i) blocks[i + 1] = variable_block(i, first);
    run_gates(program.data(), program.size(), blocks.data());
    for (unsigned i = 0; i < kBlockWords; ++i) {
      const std::uint64_t hits = blocks[block_of[node_of(claim_)]].words[i] ^ negation;
      if (hits == 0) continue;
      const std::uint64_t found = first + i * 64 + std::countr_zero(hits);
      CircuitDecision decision{Answer::Possible, std::vector<bool>(circuit_.size())};
      for (unsigned j = 0; j < variables_.size(); ++j) {
        decision.values[variables_[j]] = (found >> j & 1) != 0;
      }
      return decision;
    }
  }
  return {Answer::Impossible};
}

}  // namespace surefold
