#include "synth/specification.hpp"

#include <algorithm>
#include <map>

#include "prove/obligation.hpp"
#include "prove/words/sampler.hpp"

namespace surefold {
namespace {

constexpr std::size_t kFirstSamples = 96;
constexpr std::size_t kMostSamples = 1024;
constexpr unsigned kDraws = 300;
constexpr unsigned kWalks = 64;
constexpr unsigned kStepsInWalk = 60;

std::vector<Value> input_values(Semantics& semantics, const Code& code, bool may_be_poison) {
  std::vector<Value> values;
  values.reserve(code.inputs.size());
  for (const CodeInput& input : code.inputs) values.push_back(semantics.input(input.type, false));
  for (Value& value : values)
    value.lanes[0].poison = may_be_poison ? semantics.arena().input(1) : kFalse;
  return values;
}

TermId is_definite(Semantics& semantics, const Outcome& outcome) {
  TermArena& arena = semantics.arena();
  const Lane lane = semantics.choose(outcome).lanes[0];
  TermId unsure = arena.either(outcome.undefined, arena.either(lane.poison, lane.arbitrary));
  for (const Freedom& freedom : outcome.freedoms) unsure = arena.either(unsure, freedom.condition);
  return arena.negation(unsure);
}

TermId holds(const RuleSet& rules, TermArena& arena, const std::optional<Code>& condition,
             std::span<const Value> inputs) {
  if (!condition) return kTrue;
  Semantics semantics(rules, arena, Choices::Body);
  const Outcome truth = meaning_of(semantics, *condition, inputs);
  const Lane& lane = truth.value.lanes[0];
  return arena.either(lane.poison, arena.both(lane.bits, is_definite(semantics, truth)));
}

}  // namespace

Specification::Specification(const RuleSet& rules, const Problem& problem, double proof_seconds)
    : rules_(rules),
      problem_(problem),
      solver_{.timeout_seconds = proof_seconds},
      is_needed_(problem.code.inputs.size()) {
  Semantics semantics(rules, arena_, Choices::Body);
  const std::vector<Value> inputs = input_values(semantics, code(), false);
  const Outcome outcome = meaning_of(semantics, code(), inputs);
  if (!semantics.applications().empty()) {
    throw InputError("`" + semantics.applications()[0].function +
                     "` has no definition to search by");
  }
  TermId counts =
      arena_.both(holds(rules, arena_, problem.condition, inputs), is_definite(semantics, outcome));
  const TermId bits = outcome.value.lanes[0].bits;
  if (code().type().kind == TypeKind::Float)
    counts = arena_.both(counts, arena_.make(Primitive::FEq, bits, bits));
  roots_ = {counts, bits};
  program_ = compile(arena_, roots_);
  choose_samples(explore());
}

Specification::Check Specification::check(const Code& candidate) {
  TermArena arena;
  Semantics semantics(rules_, arena, Choices::Free);
  const std::vector<Value> inputs = input_values(semantics, code(), rules_.has_poison);
  const Outcome wanted = meaning_of(semantics, code(), inputs);
  const Outcome given = meaning_of(semantics, candidate, inputs);
  const TermId violation =
      arena.both(holds(rules_, arena, problem_.condition, inputs),
                 breaks_refinement(arena, wanted, semantics.choose(given), given.undefined));
  Decision decision = decide(arena, violation, solver_);
  if (decision.answer == Answer::Impossible) return Check::Proved;
  if (decision.answer == Answer::Unknown || samples_.size() >= kMostSamples) return Check::Rejected;

  decision.model.resize(inputs.size());
  std::optional<Sample> sample = sample_at(decision.model);
  if (!sample || std::ranges::count(samples_, sample->inputs, &Sample::inputs) != 0)
    return Check::Rejected;
  samples_.push_back(std::move(*sample));
  return Check::NewSample;
}

std::optional<Wide> Specification::result_at_zero() const {
  const std::optional<Sample> sample = sample_at(std::vector<Wide>(code().inputs.size()));
  return sample ? std::optional(sample->result) : std::nullopt;
}

std::optional<Sample> Specification::sample_at(std::vector<Wide> inputs) const {
  const std::vector<Wide> values = program_.run(inputs);
  if (values[0] == 0) return std::nullopt;
  return Sample{std::move(inputs), values[1]};
}

// A condition or a result can be so rare that only trivial inputs are ever drawn for it. Random
// walks from those, which keep the condition and often the result, arrive at telling ones.
std::vector<Sample> Specification::explore() {
  Sampler sampler(arena_,
                  arena_.both(roots_[0], arena_.with_constant(Primitive::Eq, roots_[1], 0)));
  const auto width = [&](std::size_t input) { return code().inputs[input].type.width; };
  std::vector<Sample> found;
  std::map<Wide, std::vector<Sample>> seeds;
  const auto keep = [&](std::vector<Wide> inputs) {
    if (auto sample = sample_at(std::move(inputs)))
      seeds[sample->result].push_back(found.emplace_back(*sample));
  };
  std::vector<Wide> inputs(code().inputs.size());
  for (unsigned draw = 0; draw < kDraws; ++draw) {
    sampler.draw_all(inputs);
    keep(inputs);
  }
  for (std::size_t known = seeds.size(); known < 2 && known == seeds.size(); ++known) {
    const TermId is_known =
        known == 0 ? kFalse : arena_.with_constant(Primitive::Eq, roots_[1], found[0].result);
    const Decision other =
        decide(arena_, arena_.both(roots_[0], arena_.negation(is_known)), solver_);
    if (other.answer == Answer::Possible) keep(other.model);
  }
  if (found.empty())
    throw InputError("the expression has a result at no input that meets the condition");

  std::vector<Sample> walked;
  auto group = seeds.begin();
  for (unsigned walk = 0; walk < kWalks && !inputs.empty(); ++walk) {
    Sample at = group->second[sampler.random() % group->second.size()];
    for (unsigned step = 0; step < kStepsInWalk; ++step) {
      std::vector<Wide> moved = at.inputs;
      const std::size_t i = sampler.random() % moved.size();
      const Wide reach = sampler.random() % 4 == 0 ? ones(1 + sampler.random() % width(i)) : 0;
      moved[i] ^= (sampler.random() & reach) | Wide{1} << sampler.random() % width(i);
      std::optional<Sample> next = sample_at(std::move(moved));
      if (next && next->result != at.result) is_needed_[i] = true;
      const bool has_few_results = seeds.size() < 8;
      if (next && (!has_few_results || next->result == at.result || step + 1 == kStepsInWalk))
        at = std::move(*next);
    }
    walked.push_back(std::move(at));
    if (++group == seeds.end()) group = seeds.begin();
  }
  // The walks come first, then the drawn corners among them.
  std::vector<Sample> mixed;
  for (std::size_t i = 0; i < std::max(walked.size(), found.size()); ++i) {
    if (i < walked.size()) mixed.push_back(walked[i]);
    if (i >= 2 && i - 2 < found.size()) mixed.push_back(found[i - 2]);
  }
  if (mixed.empty()) mixed = found;
  return mixed;
}

// Takes one sample of each result before a second of any.
void Specification::choose_samples(const std::vector<Sample>& explored) {
  std::map<Wide, unsigned> seen;
  std::vector<std::pair<unsigned, const Sample*>> ranked;
  for (const Sample& sample : explored) {
    const auto is_same = [&](const auto& entry) { return entry.second->inputs == sample.inputs; };
    if (std::ranges::none_of(ranked, is_same)) ranked.emplace_back(seen[sample.result]++, &sample);
  }
  std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
  ranked.resize(std::min(ranked.size(), kFirstSamples));
  for (const auto& [rank, sample] : ranked) samples_.push_back(*sample);
}

}  // namespace surefold
