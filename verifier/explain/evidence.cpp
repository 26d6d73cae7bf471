#include "explain/evidence.hpp"

#include <algorithm>
#include <utility>

#include "explain/inquiry.hpp"
#include "explain/workbench.hpp"
#include "prove/words/sampler.hpp"
#include "ruleset/instances.hpp"

namespace surefold {
namespace {

constexpr std::size_t kRoomForCounterexamples = 40;
constexpr unsigned kDraws = 3000;
constexpr unsigned kDrawsOfOtherInputs = 24;

}  // namespace

Evidence::Evidence(const RuleSet& rules, const Rule& rule, Scope scope) : rule_(rule) {
  std::vector<Instance> instances = instances_of(rules, rule.body);
  std::erase_if(instances, [&](const Instance& instance) {
    return std::ranges::any_of(rule.body.inputs, [&](const Input& input) {
      return instance[input.type].is_vector() || instance[input.type].width > 64;
    });
  });
  // At one bit nearly every expression is like every other.
  const auto is_one_bit = [](const Instance& instance) {
    return std::ranges::all_of(instance.elements, [](Type type) { return type.width == 1; });
  };
  if (instances.size() > 1) std::erase_if(instances, is_one_bit);
  if (instances.empty()) return;
  for (std::size_t i = 0; i < rule.body.inputs.size(); ++i) {
    if (scope == Scope::AllInputs || rule.body.inputs[i].is_constant) readable_.push_back(i);
  }
  if (readable_.empty()) return;
  // A narrow instance shows the rare cases, and a wide one which of them are coincidences.
  const std::size_t count = (kMostExamples - kRoomForCounterexamples) / 2;
  sample(rules, instances[instances.size() / 8], count);
  sample(rules, instances[instances.size() / 2], count);
}

void Evidence::sample(const RuleSet& rules, const Instance& instance, std::size_t count) {
  Obligation obligation = make_obligation(rules, rule_, instance);
  TermArena& arena = obligation.arena;
  const TermId has_result = arena.negation(
      arena.either(obligation.pattern.undefined, obligation.pattern.value.lanes[0].poison));
  const Program program = compile(
      arena, std::array{arena.both(obligation.condition, has_result), obligation.violation});
  Sampler sampler(arena, obligation.violation);
  std::array<std::size_t, 2> found = {};
  Model held;
  Model model;
  for (unsigned draw = 0; draw < kDraws && found[0] + found[1] < count; ++draw) {
    sampler.draw_all(held);
    Example example{{}, {}, true};
    bool applies = false;
    const bool reads_all = readable_.size() == obligation.inputs.size();
    for (unsigned other = 0; other < (reads_all ? 2 : kDrawsOfOtherInputs) && example.is_right;
         ++other) {
      sampler.draw_all(model);
      for (std::size_t i = 0; i < obligation.inputs.size(); ++i) {
        const Lane& lane = obligation.inputs[i].lanes[0];
        const std::size_t number = input_number(arena, lane.bits);
        if (lane.poison != kFalse) model[input_number(arena, lane.poison)] = 0;
        if (std::ranges::count(readable_, i) != 0) model[number] = held[number];
      }
      const std::vector<Wide> values = program.run(model);
      applies = applies || values[0] != 0 || values[1] != 0;
      example.is_right = values[1] == 0;
    }
    for (const Value& input : obligation.inputs) {
      example.values.push_back(low_half(model[input_number(arena, input.lanes[0].bits)]));
      example.types.push_back(input.type);
    }
    std::size_t& of_its_kind = found.at(example.is_right ? 1 : 0);
    if (applies && of_its_kind < count / 2 && add(std::move(example))) ++of_its_kind;
  }
}

bool Evidence::add(std::span<const NamedValue> inputs, bool is_right) {
  Example example{{}, {}, is_right};
  for (const NamedValue& input : inputs) {
    if (input.value.type.is_vector() || input.value.type.width > 64) return false;
    example.values.push_back(low_half(input.value.lanes[0].bits));
    example.types.push_back(input.value.type);
  }
  return add(std::move(example));
}

bool Evidence::add(Example example) {
  const auto same = std::ranges::find_if(examples_, [&](const Example& known) {
    return std::ranges::all_of(
               readable_, [&](std::size_t i) { return known.values[i] == example.values[i]; }) &&
           known.types == example.types;
  });
  if (same != examples_.end()) return !example.is_right && std::exchange(same->is_right, false);
  if (examples_.size() == kMostExamples) return false;
  examples_.push_back(std::move(example));
  return true;
}

}  // namespace surefold
