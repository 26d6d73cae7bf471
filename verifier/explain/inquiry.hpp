// Questions about one instance of a rule.
#pragma once

#include "explain/explanation.hpp"
#include "prove/decide.hpp"
#include "prove/obligation.hpp"

namespace surefold {

using Model = std::vector<Wide>;

class Inquiry {
 public:
  // The rule set must outlive this object.
  Inquiry(const RuleSet& rules, const Rule& rule, const Instance& instance,
          const SolverOptions& solver);

  // The counterexample with the least poison, then the smallest first input, and so on, among
  // those whose inputs differ from each of `seen`.
  std::optional<Model> simplest(std::span<const Model> seen = {});
  // These inputs, with every open choice made against the rule if that breaks it.
  Model with_inputs(std::span<const NamedValue> inputs);

  // Floats and inner choices can go wrong in ways of different weight.
  bool has_one_kind_of_fault() const;
  // Puts the model's inputs and results in place of the example's.
  void restate(Counterexample& example, const Model& model) const;
  Trace trace(const Model& model) const;
  FailureShare share() const;

  const Instance& instance() const { return instance_; }

 private:
  TermId has_inputs(const Model& model);
  std::vector<TermId> inputs_in_order() const;
  TraceNode trace_node(ExprId id, const Model& model, std::vector<bool>& is_shown) const;
  std::string label(const Expr& expr, const ConcreteValue& value) const;

  const RuleSet& rules_;
  const Rule& rule_;
  Instance instance_;
  SolverOptions solver_;
  Obligation obligation_;
};

// The place in a model of an input term.
inline std::size_t input_number(const TermArena& arena, TermId input) {
  return low_half(arena[input].value);
}

}  // namespace surefold
