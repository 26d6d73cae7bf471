#include "prove/obligation.hpp"

#include <algorithm>

#include "ruleset/lanes.hpp"
#include "term/compile.hpp"

namespace surefold {
namespace {

using enum Primitive;

std::vector<bool> parts_of(const Body& body, ExprId root) {
  std::vector<bool> is_part(body.exprs.size());
  is_part[root] = true;
  for (ExprId id = root + 1; id-- > 0;) {
    if (!is_part[id]) continue;
    for (const ExprId operand : body.exprs[id].operands) is_part[operand] = true;
  }
  return is_part;
}

// Instructions are evaluated with free choices. Conditions, and the constants that a pattern is
// compared with, are evaluated as the pass does it.
class ObligationBuilder {
 public:
  ObligationBuilder(const RuleSet& rules, const Rule& rule, const Instance& instance,
                    Obligation& obligation, const ObligationOptions& options)
      : rules_(rules),
        rule_(rule),
        instance_(instance),
        obligation_(obligation),
        arena_(obligation.arena),
        free_(rules, arena_, Choices::Free, options.open),
        folding_(rules, arena_, Choices::Body, options.open),
        instructions_(free_, rule.body, instance, make_inputs()),
        constants_(folding_, rule.body, instance, obligation.inputs),
        in_pattern_(parts_of(rule.body, rule.pattern)) {
    if (options.keeps_steps) obligation.steps.resize(rule.body.exprs.size());
  }

  void build() {
    fix_pattern_constants();
    free_copied_flags();
    obligation_.pattern = evaluate(rule_.pattern);
    obligation_.pattern.undefined = instructions_.undefined();
    obligation_.has_inner_choice = free_.has_chosen();
    const TermId compared = assume_condition();

    obligation_.replacement = evaluate(rule_.replacement);
    obligation_.replacement.undefined = instructions_.undefined();
    const TermId broken =
        breaks_refinement(arena_, obligation_.pattern, free_.choose(obligation_.replacement),
                          obligation_.replacement.undefined, compared);
    obligation_.congruence = congruence();
    obligation_.violation =
        arena_.both(arena_.both(obligation_.condition, obligation_.congruence), broken);
  }

 private:
  std::span<const Value> make_inputs() {
    for (const surefold::Input& input : rule_.body.inputs) {
      obligation_.inputs.push_back(
          free_.input(instance_[input.type], rules_.has_poison && !input.is_constant));
    }
    return obligation_.inputs;
  }

  Outcome evaluate(ExprId root) {
    auto& steps = obligation_.steps;
    if (steps.empty()) return instructions_.outcome(root);
    const std::vector<bool> is_part = parts_of(rule_.body, root);
    for (ExprId id = 0; id < root; ++id) {
      if (!is_part[id] || steps[id]) continue;
      const Outcome outcome = instructions_.outcome(id);
      steps[id] = {outcome, free_.choose(outcome)};
      instructions_.bind(id, steps[id]->chosen);
    }
    Outcome outcome = instructions_.outcome(root);
    if (!steps[root]) steps[root] = {outcome, outcome.value};
    return outcome;
  }

  // The pass matches the bits that they fold to, whatever an instruction would have given.
  void fix_pattern_constants() {
    BodyEvaluator literals(folding_, rule_.body, instance_, {});
    std::vector<bool> reads_input(in_pattern_.size());
    for (ExprId id = 0; id < in_pattern_.size(); ++id) {
      const Expr& expr = rule_.body.exprs[id];
      reads_input[id] =
          expr.kind == ExprKind::Input ||
          std::ranges::any_of(expr.operands, [&](ExprId e) { return reads_input[e]; });
      if (in_pattern_[id] && expr.kind == ExprKind::Call && !reads_input[id]) {
        Value folded = literals.value(id);
        for (Lane& lane : folded.lanes) lane.poison = kFalse;
        instructions_.bind(id, std::move(folded));
      }
    }
  }

  // An instruction whose flags are copied may carry more than the pattern writes.
  void free_copied_flags() {
    for (const Expr& expr : rule_.body.exprs) {
      if (expr.flags_from == kNoExpr) continue;
      const Expr& source = rule_.body.exprs[expr.flags_from];
      const TermId more = arena_.with_constant(And, arena_.input(kFlagSetWidth),
                                               rules_.operations[source.index].flags);
      instructions_.bind_flags(expr.flags_from, arena_.with_constant(Or, more, source.flags));
    }
  }

  // Returns the mask of the bits that users read, if the condition speaks of it.
  TermId assume_condition() {
    if (rule_.condition == kNoExpr) return kNoTerm;
    const std::vector<ExprId> parts = conjuncts(rules_, rule_.body, rule_.condition);
    const std::vector<bool> in_condition = parts_of(rule_.body, rule_.condition);
    TermId compared = kNoTerm;
    for (ExprId id = 0; id < in_condition.size(); ++id) {
      if (!in_condition[id]) continue;
      const Expr& expr = rule_.body.exprs[id];
      const bool is_required = std::ranges::find(parts, id) != parts.end();
      if (in_pattern_[id]) {
        constants_.bind(id, instructions_.value(id));
      } else if (expr.kind == ExprKind::Demanded) {
        const bool is_only_one = std::ranges::count(rule_.body.exprs, expr.kind, &Expr::kind) == 1;
        bind_predicate(id, demanded(expr, is_required && is_only_one, compared));
      } else if (is_use_predicate(expr.kind)) {
        bind_predicate(id, is_required ? kTrue : arena_.input(1));
      }
    }
    // Analysis may show anything of a value that is poison.
    const std::vector<TermId> reads_poison = poison_read(in_condition);
    for (const ExprId part : parts) {
      const TermId assumed = arena_.either(constants_.holds(part), reads_poison[part]);
      obligation_.condition = arena_.both(obligation_.condition, assumed);
    }
    return compared;
  }

  // For each part of the condition, whether a matched value that it reads is poison.
  std::vector<TermId> poison_read(const std::vector<bool>& in_condition) {
    std::vector<TermId> reads(in_condition.size(), kFalse);
    for (ExprId id = 0; id < reads.size(); ++id) {
      const Expr& expr = rule_.body.exprs[id];
      if (!in_condition[id] || is_use_predicate(expr.kind)) continue;
      if (in_pattern_[id]) {
        for (const Lane& lane : instructions_.value(id).lanes)
          reads[id] = arena_.either(reads[id], lane.poison);
      } else {
        for (const ExprId operand : expr.operands)
          reads[id] = arena_.either(reads[id], reads[operand]);
      }
    }
    return reads;
  }

  TermId congruence() {
    std::vector<Application>& all = obligation_.applications;
    all = free_.applications();
    all.insert(all.end(), folding_.applications().begin(), folding_.applications().end());
    const auto same_width = [&](TermId a, TermId b) { return arena_.width(a) == arena_.width(b); };
    TermId holds = kTrue;
    for (std::size_t i = 0; i < all.size(); ++i) {
      for (const Application& other : std::span(all).first(i)) {
        if (other.function != all[i].function || !same_width(other.result, all[i].result) ||
            !std::ranges::equal(other.operands, all[i].operands, same_width)) {
          continue;
        }
        TermId excused = arena_.equal(other.result, all[i].result);
        for (std::size_t k = 0; k < other.operands.size(); ++k) {
          excused = arena_.either(
              excused, arena_.negation(arena_.equal(other.operands[k], all[i].operands[k])));
        }
        holds = arena_.both(holds, excused);
      }
    }
    return holds;
  }

  static bool is_use_predicate(ExprKind kind) {
    return kind == ExprKind::OneUse || kind == ExprKind::IsConst || kind == ExprKind::UsedBy ||
           kind == ExprKind::OnlyUsedBy || kind == ExprKind::MadeBy;
  }

  void bind_predicate(ExprId id, TermId truth) {
    const Type type = instance_[rule_.body.exprs[id].type];
    constants_.bind(id, {type, std::vector<Lane>(type.lanes, {truth})});
  }

  // Users read some set of bits, and the predicate says that it lies within the mask. Where the
  // rule requires just that, the whole mask is the hardest case.
  TermId demanded(const Expr& expr, bool is_required, TermId& compared) {
    const unsigned width = obligation_.pattern.value.type.width;
    const std::vector<Lane>& masks = constants_.value(expr.operands[0]).lanes;
    if (is_required && masks.size() == 1 && arena_.constant_value(masks[0].bits)) {
      compared = arena_.convert(Zext, masks[0].bits, width);
      return kTrue;
    }
    if (compared == kNoTerm) compared = arena_.input(width);
    // Lanes may have different masks, and then a bit counts if any lane's mask has it.
    TermId outside = compared;
    for (const Lane& mask : masks) {
      outside = arena_.both(outside, arena_.negation(arena_.convert(Zext, mask.bits, width)));
    }
    return arena_.with_constant(Eq, outside, 0);
  }

  const RuleSet& rules_;
  const Rule& rule_;
  const Instance& instance_;
  Obligation& obligation_;
  TermArena& arena_;
  Semantics free_;
  Semantics folding_;
  BodyEvaluator instructions_;
  BodyEvaluator constants_;
  std::vector<bool> in_pattern_;
};

// Where a lane is a float, by its type or by what made it.
TermId is_float_lane(const Lane& lane, Type type) {
  return type.kind == TypeKind::Float || lane.is_float ? kTrue : lane.is_computed;
}

TermId agree(TermArena& arena, TermId a, TermId b, TermId is_float, TermId compared) {
  const TermId same = compared == kNoTerm
                          ? arena.equal(a, b)
                          : arena.equal(arena.both(a, compared), arena.both(b, compared));
  if (is_float == kFalse) return same;
  return arena.either(same, arena.both(is_float, arena.both(is_nan(arena, a), is_nan(arena, b))));
}

}  // namespace

Obligation make_obligation(const RuleSet& rules, const Rule& rule, const Instance& instance,
                           const ObligationOptions& options) {
  Obligation obligation;
  ObligationBuilder(rules, rule, instance, obligation, options).build();
  return obligation;
}

TermId breaks_refinement(TermArena& arena, const Outcome& pattern, const Value& replacement,
                         TermId replacement_undefined, TermId compared) {
  TermId broken = replacement_undefined;
  for (unsigned i = 0; i < replacement.lanes.size(); ++i) {
    const Lane& wanted = pattern.value.lanes[i];
    const Lane& given = replacement.lanes[i];
    const TermId is_float = is_float_lane(wanted, replacement.type);
    TermId allowed = agree(arena, wanted.bits, given.bits, is_float, compared);
    for (const Freedom& freedom : pattern.freedoms) {
      if (freedom.lane != i) continue;
      const TermId suits = freedom.alternative == kNoTerm
                               ? kTrue
                               : agree(arena, freedom.alternative, given.bits, is_float, compared);
      allowed = arena.either(allowed, arena.both(freedom.condition, suits));
    }
    const TermId wrong = arena.either(given.poison, arena.negation(allowed));
    broken = arena.either(broken, arena.both(arena.negation(wanted.poison), wrong));
  }
  return arena.both(arena.negation(pattern.undefined), broken);
}

ConcreteValue read_value(const TermArena& arena, const Outcome& outcome,
                         std::span<const Wide> model) {
  using State = ConcreteLane::State;
  const auto read = [&](TermId term) { return value_of(arena, term, model); };
  ConcreteValue value{outcome.value.type, {}};
  for (const Lane& lane : outcome.value.lanes) {
    value.lanes.push_back({read(outcome.undefined) != 0 ? State::Undefined
                           : read(lane.poison) != 0     ? State::Poison
                                                        : State::Defined,
                           read(lane.bits)});
  }
  for (const Freedom& freedom : outcome.freedoms) {
    State& state = value.lanes[freedom.lane].state;
    if (state == State::Defined && freedom.alternative == kNoTerm && read(freedom.condition) != 0) {
      state = State::Arbitrary;
    }
  }
  return value;
}

Counterexample read_counterexample(const Obligation& obligation, const Rule& rule,
                                   std::span<const Wide> model) {
  Counterexample example{{},
                         read_value(obligation.arena, obligation.pattern, model),
                         read_value(obligation.arena, obligation.replacement, model)};
  for (std::size_t i = 0; i < obligation.inputs.size(); ++i) {
    example.inputs.push_back(
        {rule.body.inputs[i].name, read_value(obligation.arena, {obligation.inputs[i]}, model)});
  }
  return example;
}

}  // namespace surefold
