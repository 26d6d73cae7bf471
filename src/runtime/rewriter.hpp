// Takes a graph to the fixed point of each phase.
//
// A sweep visits definitions before their users, so a user always sees its operands in their final
// form, and a replacement's new instructions are visited on the spot. One sweep therefore settles
// everything but the rules that ask about users. Instructions that failed on such a question wait
// in a list; if one of them matches after all, another sweep looks again at it and at whatever its
// change can reach.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "analysis.hpp"
#include "loop_watch.hpp"
#include "matcher.hpp"
#include "value_numbers.hpp"

namespace surefold::runtime {

class Rewriter {
 public:
  Rewriter(const Tables& tables, const Settings& settings, Automaton& automaton, Graph& graph)
      : fired(tables.rules.size),
        tables_(tables),
        automaton_(automaton),
        graph_(graph),
        analysis_(tables, settings, automaton, graph),

        users_(graph),
        demand_(tables, automaton, graph, users_),
        matcher_(tables, automaton, graph, users_, demand_),
        numbers_(tables, graph) {}

  // Returns false if the rules loop.
  bool run() {
    watch_.start(graph_.size());
    is_looping_ = false;
    seen_phases_ = 0;
    matcher_.waits.clear();
    demand_.start_function();
    numbers_.clear(graph_.size());
    users_.start_function();
    phase_ = 0;
    for (std::uint32_t left = std::max(automaton_.used_phases(), 1U); left != 0; left &= left - 1) {
      const std::uint32_t previous = std::exchange(phase_, left & -left);
      phase_bit_ = phase_bits(phase_);
      bool is_first = previous == 0;
      for (bool has_work = is_first || wake_for_phase(previous); has_work; watch_.charge_sweep()) {
        const std::uint64_t removals = graph_.removals;
        std::exchange(is_first, false) ? sweep<true>() : sweep<false>();
        if (is_looping_) return false;

        has_work = graph_.removals != removals && wake_waiting();
      }
    }
    return true;
  }

  const std::vector<std::uint32_t>& looping_rules() const { return watch_.rules(); }

  std::vector<std::uint64_t> fired;  // by rule

 private:
  // Marks the node if a rule now applies to it, and says whether one does.
  bool wake(NodeId id, std::uint32_t settled = 0) {
    Node& node = graph_[id];
    if ((node.phases & phase_bit_) == 0 || node.kind == NodeKind::Dead || node.is_stale)
      return false;
    node.is_stale = matcher_.find(id, analysis_.transition(id), phase_, settled) != nullptr;
    return node.is_stale;
  }

  // Rules that the previous phase had too are at their fixed point, and their waits stand.
  bool wake_for_phase(std::uint32_t previous) {
    if ((seen_phases_ & phase_bit_) == 0 || (automaton_.phases_with_new_rules() & phase_) == 0)
      return false;

    bool has_work = false;
    for (const NodeId id : graph_.order) has_work |= wake(id, previous);
    return has_work;
  }

  // A search notes all its waits anew, so the old ones of a node that is searched again go.
  bool wake_waiting() {
    waits_.swap(matcher_.waits);
    matcher_.waits.clear();
    bool has_work = false;
    for (auto first = waits_.begin(), last = first; first != waits_.end(); first = last) {
      const NodeId root = first->root;
      last = std::find_if(first, waits_.end(), [&](const Wait& wait) { return wait.root != root; });
      if (graph_[root].kind == NodeKind::Dead) continue;
      if (std::any_of(first, last, [&](const Wait& wait) { return matcher_.is_over(wait); })) {
        has_work |= wake(root);
      } else {
        matcher_.waits.insert(matcher_.waits.end(), first, last);
      }
    }
    return has_work;
  }

  template <bool kIsFirst>
  void sweep() {
    numbers_.parity = !kIsFirst && !numbers_.parity;
    ahead_.swap(graph_.order);
    graph_.order.clear();
    for (const NodeId id : ahead_) {
      if (visit<kInlineOperands, kIsFirst>(id)) continue;
      while (!pending_.empty()) {
        const NodeId fresh = pending_.back();
        pending_.pop_back();
        if (!is_looping_) visit_new(fresh);
      }
      if (is_looping_) return;
    }
  }

  [[gnu::noinline]] bool visit_any(NodeId id) { return visit<kMaxOperands, false>(id); }
  [[gnu::noinline]] bool visit_new(NodeId id) { return visit<kInlineOperands, false>(id); }

  // Returns whether the node stays. The common case is compiled without loops, and the first
  // sweep, in which everything is stale, without tracking what has changed.
  template <unsigned kCapacity, bool kIsFirst>
  [[gnu::always_inline]] bool visit(NodeId id) {
    constexpr bool kIsCommon = kCapacity == kInlineOperands;
    Node& node = graph_[id];
    if (kIsCommon && (node.arity > kCapacity || node.op == kSwizzle)) return visit_any(id);
    if (node.uses == 0) return drop(id);
    NodeId* operands = kIsCommon ? node.operands : graph_.operands(node);
    const unsigned count = kIsCommon ? kCapacity : std::max<unsigned>(node.arity, kInlineOperands);

    unsigned ripple = kIsFirst || node.is_stale ? kFar : 0;
#pragma GCC unroll 3
    for (unsigned i = 0; i < count; ++i) {
      if (graph_[operands[i]].successor != 0) {
        operands[i] = graph_.resolve(operands[i]);
        ripple = kFar;
        // With a new constant beside them, it may read less of the others.
        if (graph_[operands[i]].kind == NodeKind::Constant) forget_operands_demand(id);
      }
      if (!kIsFirst) ripple = std::max<unsigned>(ripple, graph_[operands[i]].ripple);
    }
    node.is_stale = false;
    node.ripple = 0;
    if (!kIsFirst) node.sweep_parity = numbers_.parity;
    if (ripple == 0) {
      graph_.order.push_back(id);
      return true;
    }

    StepResult step{};
    if (!kIsCommon && node.op == kSwizzle) {
      if (const NodeId constant = analysis_.update_swizzle(id)) return replace(id, constant);
      node.ripple = static_cast<std::uint8_t>(ripple);
    } else {
      const std::uint64_t zeros = node.zeros;
      const std::uint64_t ones = node.ones;
      const bool may_be_undef = node.may_be_undef;
      step = analysis_.update<kCapacity>(node, operands, count);
      const unsigned has_changed =
          (node.zeros != zeros) | (node.ones != ones) | (node.may_be_undef != may_be_undef);
      const unsigned levels = std::max(has_changed * kFar, std::min(ripple - 1, step.reach + 1U));
      if (!kIsFirst) node.ripple = static_cast<std::uint8_t>(levels);
      seen_phases_ |= node.phases;
      if (Analysis::is_fully_known(node)) return replace(id, analysis_.known_constant(id));
    }
    if (const NodeId twin = numbers_.find_or_add(id, operands, count)) {
      graph_.keep_flags(twin, node.flags);
      return replace(id, twin);
    }
    if ((step.phases & phase_bit_) != 0 && simplify(id, step.transition)) return false;
    graph_.order.push_back(id);
    return true;
  }

  [[gnu::noinline]] void forget_operands_demand(NodeId id) {
    for (const NodeId operand : graph_.operands_of(id)) demand_.forget(graph_.resolve(operand));
  }

  void remove(NodeId id) {
    graph_.remove(id, [&](NodeId operand) { demand_.forget(operand); });
  }

  // An unused node keeps its place in the order, for a host that wants the history.
  [[gnu::noinline]] bool drop(NodeId id) {
    if (graph_[id].kind != NodeKind::Dead) remove(id);
    graph_.order.push_back(id);
    return false;
  }

  [[gnu::noinline]] bool replace(NodeId id, NodeId successor) {
    users_.pass_on(id, successor);
    graph_.forward(id, successor);
    demand_.forget(successor);
    remove(id);
    return false;
  }

  [[gnu::noinline]] bool simplify(NodeId id, std::uint32_t number) {
    const Transition& transition = automaton_.transition(number);
    NodeId result = transition.is_foldable ? analysis_.fold(id, transition.signature) : 0;
    if (result == 0) {
      const Candidate* candidate = matcher_.find(id, transition, phase_);
      if (candidate == nullptr) return false;
      result = build(id, *candidate);
      ++fired[candidate->rewrite->rule];
      is_looping_ = watch_.charge(graph_.origin(id), candidate->rewrite->rule);
    }
    replace(id, result);
    return true;
  }

  NodeId build(NodeId root, const Candidate& candidate) {
    const Rule& rule = tables_.rules[candidate.rewrite->rule];
    values_.assign(matcher_.bound().begin(), matcher_.bound().end());
    const std::size_t first_pending = pending_.size();
    const std::uint32_t* makers = tables_.indices.data + candidate.rewrite->makers;
    const auto widen = [&](Type type) { return type.with_lanes(type.lanes * candidate.copies); };
    for (const Build& build : tables_.builds[rule.builds]) {
      const std::uint32_t maker = *makers++;
      if (build.is_constant) {
        values_.push_back(graph_.add_constant(widen(tables_.calls[maker].result),
                                              matcher_.evaluate(maker).data()));
        continue;
      }
      const Signature& signature = tables_.signatures[maker];
      NodeId operands[kMaxOperands];
      for (std::uint32_t i = 0; i < signature.operands.count; ++i) {
        demand_.forget(operands[i] = values_[tables_.indices[build.operands + i]]);
      }
      FlagSet flags = build.flags;
      if (build.flags_from != kNoPosition) {
        flags |= graph_[values_[build.flags_from]].flags & tables_.ops[signature.op].flags;
      }
      values_.push_back(graph_.add_instruction(signature.op, widen(signature.result), flags,
                                               {operands, signature.operands.count}));
      graph_.set_origin(values_.back(), graph_.origin(root));
      pending_.push_back(values_.back());
    }
    std::reverse(pending_.begin() + first_pending, pending_.end());
    drop_unproved_flags(tables_.positions[rule.positions]);
    return values_[rule.result];
  }

  void drop_unproved_flags(Slice<Position> positions) {
    for (std::uint32_t i = 1; i < positions.size; ++i) {
      const Position& position = positions[i];
      if (position.keeps_flags) continue;
      const FlagSet harmless = position.drops_flags ? kApproxFlag : ~tables_.either_flags;
      graph_.keep_flags(values_[i], position.flags | harmless);
    }
  }

  static constexpr unsigned kFar = 255;

  const Tables& tables_;
  Automaton& automaton_;
  Graph& graph_;
  Analysis analysis_;

  Users users_;
  Demand demand_;
  Matcher matcher_;
  ValueNumbers numbers_;
  LoopWatch watch_;

  std::uint32_t phase_ = 0;  // its bit
  std::uint8_t phase_bit_ = 0;
  std::uint8_t seen_phases_ = 0;
  bool is_looping_ = false;
  std::vector<NodeId> ahead_;

  std::vector<NodeId> pending_;  // new instructions, the next one last
  std::vector<Wait> waits_;
  std::vector<NodeId> values_;
};

}  // namespace surefold::runtime
