// Binary decision diagrams with complemented edges. Equal functions are one diagram, so a rule is
// proved by building both of its sides. With the right order of variables, sums, comparisons,
// selects and shifts all stay small, and cost far less than a search; products do not, so all work
// stops at a budget.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "prove/bits/circuit.hpp"

namespace surefold {

class Diagrams {
 public:
  // `order` lists the circuit's variables from the top of a diagram down.
  Diagrams(const Circuit& circuit, std::vector<std::uint32_t> order);

  // Spends at most `budget` more steps. What an earlier call built is kept.
  CircuitDecision decide(Bit claim, std::size_t budget);

  // Each way to set `variables` that makes `claim` true, with variable i as bit i; or nothing, if
  // there are more than `limit`. The claim depends on no other variables.
  std::optional<std::vector<Wide>> solutions(Bit claim, std::span<const std::uint32_t> variables,
                                             std::size_t limit, std::size_t budget);

 private:
  struct Node {
    std::uint32_t level;
    Bit low;  // never negated
    Bit high;

    friend bool operator==(const Node&, const Node&) = default;
  };
  struct Memo {
    Gate gate;
    Bit result;
  };

  // These give kNoBit once the budget is spent.
  Bit diagram_of(Bit root);
  Bit apply(const Gate& gate);
  Bit conjunction(Bit a, Bit b);

  Bit make_node(std::uint32_t level, Bit low, Bit high);
  std::uint32_t& bucket(const Node& node);
  void grow();
  Bit branch(Bit diagram, std::uint32_t level, bool value) const;
  CircuitDecision witness(Bit diagram) const;

  const Circuit& circuit_;
  std::vector<std::uint32_t> order_;
  std::vector<Bit> of_gate_;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> buckets_;
  std::vector<Memo> memos_;
  std::size_t budget_ = 0;
};

}  // namespace surefold
