// The ladder of engines, cheapest first. A claim is normalized; split where it is a disjunction;
// sampled; and then made a circuit, first with opaque products and quotients. A circuit is decided
// by its structure, by trying every input, by a decision diagram or by a SAT search, each under a
// budget that grows until one succeeds. In between, an input with few values is split on, and each
// case climbs the ladder again. Before all that, a claim with products is tried briefly as written
// and with its shared values cut out, since many claims only pass a product through.
#include "prove/ladder.hpp"

#include <optional>

#include "prove/bits/diagram.hpp"
#include "prove/bits/enumerate.hpp"
#include "prove/bits/sat.hpp"
#include "prove/cases.hpp"
#include "prove/floats/lowering.hpp"
#include "prove/time_limit.hpp"
#include "prove/words/cut_points.hpp"
#include "prove/words/sampler.hpp"

namespace surefold {
namespace {

constexpr unsigned kMostDisjunctionSplits = 3;
constexpr double kMostSecondsOnWeakerClaim = 0.02;
constexpr unsigned kFirstSamples = 16;
constexpr unsigned kMoreSamples = 1000;

// What the engines may spend in the first round. These take about as long as each other.
constexpr std::size_t kFirstDiagramSteps = 20'000;
constexpr int kFirstConflicts = 50;
constexpr double kFirstEnumerationSeconds = 1e-3;
constexpr unsigned kGrowth = 6;
constexpr std::size_t kMostSampleScale = 100;
constexpr std::size_t kMostDiagramSteps = 6'000'000;

// What a goal may still do that its parent did.
struct Allowance {
  unsigned splits;  // of disjunctions
  Sampling sampling;
};

Decision solve(const TermArena& arena, TermId claim, std::span<const FixedBits> fixed,
               Allowance allowance, const Deadline& deadline);

// One circuit for a goal, with the engines' work on it so far.
class CircuitEngines {
 public:
  CircuitEngines(Goal& goal, CostlyOperations costly)
      : goal_(goal), blaster_(goal.arena(), goal.claim(), costly), claim_(blaster_.claim()) {}

  Blaster& blaster() { return blaster_; }
  bool is_exact() { return !blaster_.opaque().is_used(); }

  Decision by_diagram(std::size_t steps) {
    if (are_diagrams_misled_ || steps > kMostDiagramSteps) return {};
    if (!diagrams_) {
      claim_ = circuit().both(claim_, blaster_.opaque().bounds());
      diagrams_.emplace(circuit(), blaster_.variable_order());
    }
    return replayed(diagrams_->decide(claim_, steps), are_diagrams_misled_);
  }

  Decision by_enumeration(double seconds) {
    if (!is_exact()) return {};
    if (!enumeration_) enumeration_.emplace(circuit(), claim_);
    bool never_misled = false;
    return enumeration_->seconds() > seconds ? Decision{}
                                             : replayed(enumeration_->decide(), never_misled);
  }

  Decision by_search(int conflicts, const Deadline& deadline) {
    if (is_search_misled_) return {};
    if (!search_) search_.emplace(circuit(), circuit().both(claim_, blaster_.opaque().laws()));
    return replayed(search_->decide(conflicts, deadline), is_search_misled_);
  }

 private:
  Circuit& circuit() { return blaster_.circuit(); }

  // A model may lean on an opaque result that no real operands give.
  Decision replayed(const CircuitDecision& decision, bool& is_misled) {
    if (decision.answer != Answer::Possible) return {decision.answer};
    std::vector<Wide> model = blaster_.model(decision.values);
    is_misled = !is_exact() && !is_model(goal_.arena(), goal_.claim(), model);
    return is_misled ? Decision{} : Decision{Answer::Possible, std::move(model)};
  }

  Goal& goal_;
  Blaster blaster_;
  Bit claim_;
  std::optional<Diagrams> diagrams_;
  std::optional<Enumeration> enumeration_;
  std::optional<SatSearch> search_;
  bool are_diagrams_misled_ = false;
  bool is_search_misled_ = false;
};

class Climb {
 public:
  Climb(Goal& goal, Sampling sampling, const Deadline& deadline)
      : goal_(goal),
        sampling_(sampling),
        deadline_(deadline),
        opaque_(goal, CostlyOperations::Opaque) {}

  Decision decide() {
    if (opaque_.blaster().claim() == kZero) return {Answer::Impossible};
    if (const auto settled = opaque_.blaster().settled_operands(); !settled.empty()) {
      return solve(goal_.arena(), goal_.with_constants(settled), {}, {1, sampling_}, deadline_);
    }
    Sampler sampler(goal_.arena(), goal_.claim());
    if (sampling_ != Sampling::None && settles(sampler.search(kFirstSamples))) return decision_;
    if (opaque_.is_exact() && settles(opaque_.by_enumeration(kFirstEnumerationSeconds / 100))) {
      return decision_;
    }
    if (settles(opaque_.by_diagram(kFirstDiagramSteps))) return decision_;
    // Fewer unknown bits are quicker to try, and opaque operations on the same bits are the same.
    if (const auto forced = forced_bits(goal_, opaque_.blaster()); !forced.empty()) {
      return solve(goal_.arena(), goal_.claim(), forced, {1, sampling_}, deadline_);
    }
    if (sampling_ == Sampling::Full && settles(sampler.search(kMoreSamples))) return decision_;

    const std::optional<CaseSplit> split = find_case_split(goal_, opaque_.blaster());
    for (std::size_t scale = 1; !deadline_.passed();
         scale = std::min<std::size_t>(scale * kGrowth, 1 << 24)) {
      if (split && is_time_to(*split, scale)) return by_cases(*split);
      if (sampling_ == Sampling::Full && scale > 1 && scale < kMostSampleScale &&
          settles(sampler.search(kMoreSamples * scale)))
        break;
      if (!opaque_.is_exact() && settles(round(opaque_, scale))) break;
      if (settles(round(exact(), scale))) break;
    }
    return decision_;
  }

 private:
  bool settles(Decision decision) {
    decision_ = std::move(decision);
    return decision_.answer != Answer::Unknown;
  }

  CircuitEngines& exact() {
    if (opaque_.is_exact()) return opaque_;
    if (!exact_) exact_.emplace(goal_, CostlyOperations::Exact);
    return *exact_;
  }

  // A split is made once the rounds have cost about what its cases will.
  static bool is_time_to(const CaseSplit& split, std::size_t scale) {
    constexpr std::size_t kCasesPerRound = 16;
    return split.cases.size() <= scale * kCasesPerRound * (split.removes_costly_operation ? 8 : 1);
  }

  Decision round(CircuitEngines& engines, std::size_t scale) {
    if (settles(engines.by_enumeration(kFirstEnumerationSeconds * static_cast<double>(scale))) ||
        settles(engines.by_search(kFirstConflicts * static_cast<int>(scale), deadline_)) ||
        deadline_.passed()) {
      return decision_;
    }
    return engines.by_diagram(kFirstDiagramSteps * scale * 2);
  }

  Decision by_cases(const CaseSplit& split) {
    for (const FixedBits& fixed : split.cases) {
      if (deadline_.passed()) return {};
      Decision decision =
          solve(goal_.arena(), goal_.claim(), {&fixed, 1}, {1, sampling_}, deadline_);
      if (decision.answer != Answer::Impossible) return decision;
    }
    return {Answer::Impossible};
  }

  Goal& goal_;
  Sampling sampling_;
  const Deadline& deadline_;
  CircuitEngines opaque_;
  std::optional<CircuitEngines> exact_;
  Decision decision_;
};

// Floats become integer terms: first only the order of magnitudes with opaque arithmetic, then
// their bits, and last the real arithmetic too.
Decision solve_with_floats(Goal& goal, Sampling sampling, const Deadline& deadline) {
  TermArena& arena = goal.arena();
  const TermId claim = goal.claim();
  Sampler sampler(arena, claim);
  const unsigned scale = sampling == Sampling::None ? 0 : 4;
  Decision decision = sampler.search(kFirstSamples * scale);
  if (decision.answer != Answer::Unknown) return decision;

  const auto attempt = [&](TermId lowered, double share_of_time) {
    const Deadline share(deadline.seconds_left() * share_of_time);
    const Allowance allowance{.splits = 0, .sampling = std::min(sampling, Sampling::Brief)};
    return within(share, [&] { return solve(arena, lowered, {}, allowance, share); });
  };
  if (attempt(lower_floats(arena, claim, FloatDetail::Order), 0.6).answer == Answer::Impossible)
    return {Answer::Impossible};
  decision = sampler.search(kMoreSamples * scale);
  if (decision.answer != Answer::Unknown) return decision;

  const std::size_t inputs = arena.inputs().size();
  const TermId opaque = lower_floats(arena, claim, FloatDetail::Opaque);
  const bool has_arithmetic = arena.inputs().size() != inputs;
  decision = attempt(opaque, has_arithmetic ? 0.2 : 1);
  const bool is_misled =
      decision.answer == Answer::Possible && !is_model(arena, claim, decision.model);
  if (!has_arithmetic || (decision.answer != Answer::Unknown && !is_misled)) return decision;
  return attempt(lower_floats(arena, claim, FloatDetail::Exact), 1);
}

Decision solve_goal(Goal& goal, Allowance allowance, const Deadline& deadline) {
  if (goal.claim() == kFalse) return {Answer::Impossible};
  if (goal.claim() == kTrue) {
    return {Answer::Possible, std::vector<Wide>(goal.arena().inputs().size())};
  }
  const std::vector<TermId> alternatives =
      allowance.splits > 0 ? goal.alternatives() : std::vector<TermId>();
  if (alternatives.empty()) {
    return has_floats(goal.arena(), goal.claim())
               ? solve_with_floats(goal, allowance.sampling, deadline)
               : Climb(goal, allowance.sampling, deadline).decide();
  }
  Answer answer = Answer::Impossible;
  for (const TermId alternative : alternatives) {
    Decision decision =
        solve(goal.arena(), alternative, {}, {allowance.splits - 1, allowance.sampling}, deadline);
    if (decision.answer == Answer::Possible) return decision;
    if (decision.answer == Answer::Unknown) answer = Answer::Unknown;
  }
  return {answer};
}

Decision solve(const TermArena& arena, TermId claim, std::span<const FixedBits> fixed,
               Allowance allowance, const Deadline& deadline) {
  Goal goal(arena, claim, fixed);
  Decision decision = solve_goal(goal, allowance, deadline);
  if (decision.answer == Answer::Possible) {
    decision.model.resize(arena.inputs().size());
    goal.complete(decision.model);
  }
  return decision;
}

bool has_products(const TermArena& arena, TermId claim) {
  return std::ranges::any_of(arena.reachable({&claim, 1}), [&](TermId id) {
    return is_product_or_quotient(arena[id].primitive);
  });
}

// Multiplying out hides the known bits of factors, which may be all that the claim rests on.
bool is_impossible_as_written(const TermArena& arena, TermId claim, const Deadline& deadline) {
  const auto by_structure = [&] {
    const bool is_zero = Blaster(arena, claim, CostlyOperations::Opaque).claim() == kZero;
    return Decision{is_zero ? Answer::Impossible : Answer::Unknown};
  };
  return !has_floats(arena, claim) && within(deadline, by_structure).answer == Answer::Impossible;
}

}  // namespace

Decision climb_ladder(const TermArena& arena, TermId claim, const Deadline& deadline,
                      Sampling sampling) {
  const auto climb = [&](const TermArena& terms, TermId root, const Deadline& end) {
    return within(end, [&] {
      return solve(terms, root, {}, {kMostDisjunctionSplits, sampling}, end);
    });
  };
  if (!has_products(arena, claim)) return climb(arena, claim, deadline);

  const auto brief = [&] {
    return Deadline(std::min(deadline.seconds_left() / 10, kMostSecondsOnWeakerClaim));
  };
  if (is_impossible_as_written(arena, claim, brief())) return {Answer::Impossible};
  for (const CutAt where : {CutAt::SharedWords, CutAt::SharedProducts}) {
    const std::optional<Claim> weaker = cut(arena, claim, where);
    if (!weaker) break;
    if (climb(weaker->arena, weaker->root, brief()).answer == Answer::Impossible)
      return {Answer::Impossible};
  }
  return climb(arena, claim, deadline);
}

}  // namespace surefold
