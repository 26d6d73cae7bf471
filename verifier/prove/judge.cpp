#include "prove/judge.hpp"

#include <algorithm>

#include "prove/floats/lowering.hpp"
#include "prove/shrink.hpp"
#include "runtime/float_magnitudes.hpp"

namespace surefold {
namespace {

using enum Primitive;

// The questions about an instance share its time. The verdict does not hang on the cause, so
// finding that gets little.
constexpr double kShareOfTimeForReals = 0.4;
constexpr double kShareOfTimeForLaterQuestion = 0.5;
constexpr double kShareOfTimeForCause = 0.05;

class Judge {
 public:
  Judge(Obligation& obligation, const SolverOptions& options)
      : obligation_(obligation), arena_(obligation.arena), options_(options) {}

  Judgement exactly(const SolverOptions& options) {
    Decision decision = decide(arena_, violation_, options);
    if (decision.answer == Answer::Impossible) return {};
    if (decision.answer == Answer::Unknown) return {Verdict::Unknown, "timed out"};
    if (depends_on_unknown_function(decision.model)) return hangs_on_function();
    shrink(violation_, decision.model);
    Judgement refuted{Verdict::Refuted, {}, std::move(decision.model)};
    refuted.cause = find_cause(refuted.model);
    return refuted;
  }

  // Among the reals no conversion is out of range, so none is arbitrary.
  Judgement over_the_reals() {
    violation_ = arena_.both(violation_, arena_.negation(obligation_.has_inner_choice));
    const Answer answer = decide_over_reals(arena_, violation_, bits_of({&obligation_.pattern}),
                                            share(kShareOfTimeForReals));
    if (answer == Answer::Impossible) return {Verdict::Approximate};
    Judgement exact = exactly(share(kShareOfTimeForLaterQuestion));
    if (exact.verdict == Verdict::Unknown) return exact;
    const bool is_right_on_numbers =
        exact.verdict == Verdict::Proved || exact.cause <= Cause::NanOrInfinity;
    if (is_right_on_numbers) return {Verdict::Approximate};
    // An `approx` rule may differ in floats, so a counterexample there counts only beside one here.
    if (answer == Answer::Unknown) return {Verdict::Unknown, "timed out over the real numbers"};
    return obligation_.applications.empty() ? exact : hangs_on_function();
  }

 private:
  SolverOptions share(double part) const { return options_.share(part, deadline_); }

  bool converts_to_integer(TermId id) const { return is_float_to_integer(arena_[id].primitive); }

  Judgement hangs_on_function() const {
    return {Verdict::Unknown,
            "depends on the values of `" + obligation_.applications[0].function + "`"};
  }

  static std::vector<TermId> bits_of(std::initializer_list<const Outcome*> outcomes) {
    std::vector<TermId> bits;
    for (const Outcome* outcome : outcomes) {
      for (const Lane& lane : outcome->value.lanes) bits.push_back(lane.bits);
    }
    return bits;
  }

  // Shrinking could move a model to where an unknown function matters.
  void shrink(TermId claim, std::vector<Wide>& model) const {
    if (obligation_.applications.empty()) shrink_model(arena_, claim, model, deadline_);
  }

  // Whether other results of the uninterpreted functions could make these inputs pass.
  bool depends_on_unknown_function(std::span<const Wide> model) {
    if (obligation_.applications.empty()) return false;
    TermId passes = arena_.both(obligation_.congruence, arena_.negation(violation_));
    for (std::size_t i = 0; i < model.size(); ++i) {
      const TermId input = arena_.inputs()[i];
      if (std::ranges::count(obligation_.applications, input, &Application::result) == 0) {
        passes = arena_.both(passes, arena_.with_constant(Eq, input, model[i]));
      }
    }
    return decide(arena_, passes, share(kShareOfTimeForLaterQuestion)).answer != Answer::Impossible;
  }

  // Leaves in `model` an input that shows the cause. A milder cause is given only once it is proved
  // that there is no worse one.
  Cause find_cause(std::vector<Wide>& model) {
    const auto can_hold = [&](TermId claim) {
      Decision decision = decide(arena_, claim, share(kShareOfTimeForCause));
      if (decision.answer == Answer::Possible && !depends_on_unknown_function(decision.model)) {
        shrink(claim, decision.model);
        model = std::move(decision.model);
      }
      return decision.answer != Answer::Impossible;
    };
    const TermId definite = arena_.both(violation_, arena_.negation(obligation_.has_inner_choice));
    if (definite != violation_ && !can_hold(definite)) return Cause::InnerChoice;
    if (!has_floats(arena_, definite)) return Cause::Value;

    const TermId beyond_zeros = arena_.both(definite, arena_.negation(only_zeros_differ()));
    if (!can_hold(arena_.both(beyond_zeros, all_floats_are_finite()))) {
      return can_hold(beyond_zeros) ? Cause::NanOrInfinity : Cause::SignOfZero;
    }
    const std::vector<TermId> domain = bits_of({&obligation_.pattern, &obligation_.replacement});
    return decide_over_reals(arena_, definite, domain, share(kShareOfTimeForCause)) ==
                   Answer::Impossible
               ? Cause::Precision
               : Cause::Value;
  }

  TermId only_zeros_differ() {
    const Value& pattern = obligation_.pattern.value;
    TermId all = arena_.negation(obligation_.replacement.undefined);
    for (std::size_t i = 0; i < pattern.lanes.size(); ++i) {
      const Lane& given = obligation_.replacement.value.lanes[i];
      const std::array sides = {pattern.lanes[i].bits, given.bits};
      if (!is_float_width(pattern.type.width) ||
          (pattern.type.kind != TypeKind::Float &&
           (converts_to_integer(sides[0]) || converts_to_integer(sides[1])))) {
        return kFalse;
      }
      const TermId same =
          arena_.either(arena_.equal(sides[0], sides[1]), arena_.make(FEq, sides[0], sides[1]));
      all = arena_.both(all, arena_.both(same, arena_.negation(given.poison)));
    }
    return all;
  }

  TermId all_floats_are_finite() {
    TermId all = kTrue;
    const auto require_finite = [&](TermId id) {
      if (arena_.constant_value(id)) return;
      const TermId magnitude = arena_.make(FAbs, id);
      all = arena_.both(
          all, arena_.with_constant(FLt, magnitude, FloatFormat{arena_.width(id)}.infinity()));
    };
    for (const TermId id : arena_.reachable({&violation_, 1})) {
      const Term term = arena_[id];
      if (gives_float(term.primitive)) require_finite(id);
      if (reads_float(term.primitive)) std::ranges::for_each(term.arguments(), require_finite);
    }
    return all;
  }

  Obligation& obligation_;
  TermArena& arena_;
  const SolverOptions& options_;
  Deadline deadline_{options_.timeout_seconds};
  TermId violation_ = obligation_.violation;
};

}  // namespace

Judgement judge(Obligation& obligation, bool is_approximate, const SolverOptions& options) {
  Judge judge(obligation, options);
  return is_approximate ? judge.over_the_reals() : judge.exactly(options);
}

}  // namespace surefold
