#include "prove/judge.hpp"

#include <algorithm>

#include "prove/floats/lowering.hpp"
#include "prove/shrink.hpp"
#include "runtime/float_magnitudes.hpp"

namespace surefold {
namespace {

using enum Primitive;

// The verdict does not hang on the cause, so finding that gets less time.
constexpr double kShareOfTimeForCause = 0.05;

class Judge {
 public:
  Judge(Obligation& obligation, const SolverOptions& options)
      : obligation_(obligation), arena_(obligation.arena), options_(options) {}

  Judgement exactly() {
    Decision decision = decide(arena_, obligation_.violation, options_);
    if (decision.answer == Answer::Impossible) return {};
    if (decision.answer == Answer::Unknown) return {Verdict::Unknown, "timed out"};
    if (depends_on_unknown_function(decision.model)) {
      return {Verdict::Unknown,
              "depends on the values of `" + obligation_.applications[0].function + "`"};
    }
    shrink(obligation_.violation, decision.model);
    Judgement refuted{Verdict::Refuted, {}, std::move(decision.model)};
    if (obligation_.applications.empty() && has_floats(arena_, obligation_.violation)) {
      find_cause(refuted);
    }
    return refuted;
  }

  Judgement over_the_reals() {
    const Answer answer = decide_over_reals(options_);
    if (answer == Answer::Impossible) return {Verdict::Approximate};
    Judgement exact = exactly();
    if (exact.verdict == Verdict::Proved) return {Verdict::Approximate};
    // An `approx` rule may differ in floats, so a counterexample there counts only beside one here.
    if (exact.verdict == Verdict::Refuted && answer == Answer::Unknown) {
      return {Verdict::Unknown, "timed out over the real numbers"};
    }
    if (exact.verdict == Verdict::Refuted && !obligation_.applications.empty()) {
      return {Verdict::Unknown,
              "depends on the values of `" + obligation_.applications[0].function + "`"};
    }
    if (exact.verdict == Verdict::Refuted && exact.cause != Cause::Value)
      return {Verdict::Approximate};
    return exact;
  }

 private:
  Answer decide_over_reals(const SolverOptions& options) const {
    std::vector<TermId> domain;
    for (const Lane& lane : obligation_.pattern.value.lanes) domain.push_back(lane.bits);
    return surefold::decide_over_reals(arena_, obligation_.violation, domain, options);
  }

  // Shrinking could move a model to where an unknown function matters.
  void shrink(TermId claim, std::vector<Wide>& model) const {
    if (obligation_.applications.empty()) shrink_model(arena_, claim, model);
  }

  // Whether other results of the uninterpreted functions could make these inputs pass.
  bool depends_on_unknown_function(std::span<const Wide> model) {
    if (obligation_.applications.empty()) return false;
    TermId passes = arena_.both(obligation_.congruence, arena_.negation(obligation_.violation));
    for (std::size_t i = 0; i < model.size(); ++i) {
      const TermId input = arena_.inputs()[i];
      if (std::ranges::count(obligation_.applications, input, &Application::result) == 0) {
        passes = arena_.both(passes, arena_.with_constant(Eq, input, model[i]));
      }
    }
    return decide(arena_, passes, options_).answer != Answer::Impossible;
  }

  // A milder cause is given only once it is proved that there is no worse one.
  void find_cause(Judgement& refuted) {
    SolverOptions brief = options_;
    brief.timeout_seconds *= kShareOfTimeForCause;
    const auto can_hold = [&](TermId claim) {
      Decision decision = decide(arena_, claim, brief);
      if (decision.answer == Answer::Possible) {
        shrink(claim, decision.model);
        refuted.model = std::move(decision.model);
      }
      return decision.answer != Answer::Impossible;
    };
    const TermId beyond_zeros =
        arena_.both(obligation_.violation, arena_.negation(only_zeros_differ()));
    if (can_hold(arena_.both(beyond_zeros, all_floats_are_finite()))) {
      if (decide_over_reals(brief) == Answer::Impossible) refuted.cause = Cause::Precision;
    } else {
      refuted.cause = can_hold(beyond_zeros) ? Cause::NanOrInfinity : Cause::SignOfZero;
    }
  }

  TermId only_zeros_differ() {
    const Value& pattern = obligation_.pattern.value;
    const auto makes_integer = [&](TermId id) {
      return arena_[id].primitive == FToSInt || arena_[id].primitive == FToUInt;
    };
    TermId all = arena_.negation(obligation_.replacement.undefined);
    for (std::size_t i = 0; i < pattern.lanes.size(); ++i) {
      const Lane& given = obligation_.replacement.value.lanes[i];
      const std::array sides = {pattern.lanes[i].bits, given.bits};
      if (!is_float_width(pattern.type.width) ||
          (pattern.type.kind != TypeKind::Float && std::ranges::any_of(sides, makes_integer))) {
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
    for (const TermId id : arena_.reachable({&obligation_.violation, 1})) {
      const Term term = arena_[id];
      if (gives_float(term.primitive)) require_finite(id);
      if (reads_float(term.primitive)) std::ranges::for_each(term.arguments(), require_finite);
    }
    return all;
  }

  Obligation& obligation_;
  TermArena& arena_;
  const SolverOptions& options_;
};

}  // namespace

Judgement judge(Obligation& obligation, bool is_approximate, const SolverOptions& options) {
  Judge judge(obligation, options);
  return is_approximate ? judge.over_the_reals() : judge.exactly();
}

}  // namespace surefold
