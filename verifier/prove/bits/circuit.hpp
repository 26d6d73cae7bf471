// A structurally hashed circuit: two gates of one kind over the same inputs are one gate.
#pragma once

#include <span>
#include <vector>

#include "prove/bits/gate.hpp"
#include "prove/decide.hpp"

namespace surefold {

// What an engine found out about one output of a circuit.
struct CircuitDecision {
  Answer answer = Answer::Unknown;
  std::vector<bool> values;  // if Possible: of each variable, by its node
};

class Circuit {
 public:
  Circuit();

  Bit variable();
  Bit make(const Gate& gate);

  Bit both(Bit a, Bit b) { return make({GateKind::And, {a, b, kZero}}); }
  Bit either(Bit a, Bit b) { return flip(both(flip(a), flip(b))); }
  Bit implies(Bit a, Bit b) { return either(flip(a), b); }
  Bit differ(Bit a, Bit b) { return make({GateKind::Xor, {a, b, kZero}}); }
  Bit choose(Bit condition, Bit a, Bit b) { return make({GateKind::Ite, {condition, a, b}}); }
  Bit majority(Bit a, Bit b, Bit c) { return make({GateKind::Majority, {a, b, c}}); }

  const Gate& operator[](std::uint32_t node) const { return gates_[node]; }
  std::size_t size() const { return gates_.size(); }
  bool is_variable(std::uint32_t node) const {
    return node != 0 && gates_[node].kind == GateKind::Variable;
  }

  // The nodes that the roots depend on, in rising order, without node 0.
  std::vector<std::uint32_t> cone(std::span<const Bit> roots) const;
  // The variables among those.
  std::vector<std::uint32_t> support(std::span<const Bit> roots) const;
  // Bits whose conjunction is `root`, in rising order.
  std::vector<Bit> conjuncts(Bit root) const;

 private:
  std::uint32_t& bucket(const Gate& gate);

  std::vector<Gate> gates_;
  std::vector<std::uint32_t> buckets_;
};

}  // namespace surefold
