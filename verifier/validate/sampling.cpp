#include "validate/sampling.hpp"

#include <algorithm>
#include <random>

#include "ir/kernels.hpp"

namespace surefold {
namespace {

using ir::ValueId;
using Samples = std::vector<ir::LaneValue>;  // each sample's lanes in turn

constexpr unsigned kSamples = 48;

// Every value on every sample. Leaves that share an id share their samples.
class Simulation {
 public:
  Simulation(const RuleSet& rules, ir::Kernels& kernels, const ir::Function& function)
      : rules_(rules), kernels_(kernels), function_(function), values_(function.values.size()) {}

  const Samples& of(ValueId root) {
    for (std::vector<ValueId> pending = {root}; !pending.empty();) {
      const ValueId id = pending.back();
      const std::size_t size = pending.size();
      if (values_[id].empty() && is_computed(id)) {
        std::ranges::copy_if(function_.operands(id), std::back_inserter(pending),
                             [&](ValueId operand) { return values_[operand].empty(); });
      }
      if (pending.size() != size) continue;
      if (values_[id].empty()) values_[id] = is_computed(id) ? compute(id) : draw(id);
      pending.pop_back();
    }
    return values_[root];
  }

 private:
  bool is_computed(ValueId id) const {
    return function_.values[id].kind == ir::Kind::Operation &&
           ir::is_computable(rules_, function_.values[id].index);
  }

  Samples draw(ValueId id) const {
    const ir::Instruction& value = function_.values[id];
    std::minstd_rand random(id * 2654435761U);
    Samples samples(kSamples * value.type.lanes);
    for (std::size_t i = 0; i < samples.size(); ++i) {
      Wide bits = 0;
      for (unsigned bit = 0; bit < value.type.width; bit += 16) bits = bits << 16 ^ random() >> 8;
      // Small numbers of either sign, half of the time.
      const unsigned kept = random() % 2 == 0 ? value.type.width : 1 + random() % value.type.width;
      bits = sign_extend(bits & ones(kept), kept) & ones(value.type.width);
      samples[i] = {
          value.kind == ir::Kind::Constant ? function_.lanes(id)[i % value.type.lanes] : bits,
          false, value.kind == ir::Kind::Operation};
    }
    return samples;
  }

  Samples compute(ValueId id) {
    const ir::Instruction& value = function_.values[id];
    ir::Kernel& kernel =
        kernels_.get(value.index, value.flags, value.type, function_.operand_types(id));
    Samples samples(kSamples * value.type.lanes);
    Samples inputs;
    for (unsigned sample = 0; sample < kSamples; ++sample) {
      inputs.clear();
      for (const ValueId operand : function_.operands(id)) {
        const unsigned lanes = function_.values[operand].type.lanes;
        std::ranges::copy(std::span(values_[operand]).subspan(sample * lanes, lanes),
                          std::back_inserter(inputs));
      }
      const std::span<ir::LaneValue> result =
          std::span(samples).subspan(sample * value.type.lanes, value.type.lanes);
      if (!kernel.run(inputs, result)) std::ranges::fill(result, ir::LaneValue{0, true, true});
    }
    return samples;
  }

  const RuleSet& rules_;
  ir::Kernels& kernels_;
  const ir::Function& function_;
  std::vector<Samples> values_;
};

}  // namespace

std::vector<bool> seen_to_differ(const FunctionPair& pair) {
  ir::Kernels kernels(pair.rules);
  Simulation before(pair.rules, kernels, pair.before);
  Simulation after(pair.rules, kernels, pair.after);
  std::vector<bool> differs(pair.before.values.size());
  for (const ValueId id : pair.before.operations()) {
    differs[id] = !std::ranges::equal(before.of(id), after.of(pair.history.successors[id]),
                                      [](const ir::LaneValue& old, const ir::LaneValue& made) {
                                        return old.is_poison || old.is_arbitrary ||
                                               made.is_arbitrary || old.bits == made.bits;
                                      });
  }
  return differs;
}

}  // namespace surefold
