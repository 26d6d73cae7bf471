#include "synth/schedule.hpp"

#include <algorithm>
#include <set>

namespace surefold {
namespace {

constexpr unsigned kMostInstructions = 12;
constexpr double kLongestPassSeconds = 1e6;

constexpr double kSecondsPerProgram = 3e-6;  // that is pushed on the stack
constexpr double kSecondsPerEnding = 1e-8;
constexpr double kSecondsPerStepOfFinisher = 1e-10;  // for each ending
constexpr double kSecondsPerMove = 1e-7;             // that is set up before the search
constexpr double kSecondsPerSolvedConstant = 1e-7;
constexpr double kSlowdownOfFewResults = 4;  // there, one sample tells little
constexpr double kShareLeftByPruning = 0.6;  // at each instruction

class Estimate {
 public:
  Estimate(const Specification& specification, std::span<const Kernel> kernels,
           std::vector<PoolConstant> pool, Reach reach)
      : kernels_(kernels),
        pool_(std::move(pool)),
        reach_(reach),
        inputs_(static_cast<double>(specification.code().inputs.size())) {
    result_ = specification.code().type();
    std::set<Wide> results;
    for (const Sample& sample : specification.samples()) results.insert(sample.result);
    slowdown_ = results.size() < 8 ? kSlowdownOfFewResults : 1;
    for (unsigned length = 0; length < kMostInstructions; ++length) {
      for (const Kernel& kernel : kernels) {
        const double older =
            reach == Reach::Chains && length > 0 ? moves_of(kernel, inputs_ + length - 1) : 0;
        moves_.push_back((moves_of(kernel, inputs_ + length) - older) *
                         (length == 0 ? 1 : kShareLeftByPruning));
      }
    }
  }

  double seconds(unsigned cost, unsigned cheapest) const {
    const double endings = programs(cost - cheapest);
    const double pushed = cost < 2 * cheapest ? 0 : programs(cost - 2 * cheapest);
    const double solved = reach_ == Reach::AllWithUnknownConstant
                              ? endings * static_cast<double>(kernels_.size()) * cost / cheapest
                              : 0;
    // A last instruction that is no one primitive cannot be solved backwards.
    const double words = inputs_ + static_cast<double>(cost) / cheapest - 1;
    double steps = 0;
    double moves = 0;
    for (const Kernel& kernel : kernels_) {
      moves += moves_of(kernel, inputs_ + 1);
      if (kernel.primitive != Primitive::Input || kernel.result != result_) continue;
      steps += (moves_of(kernel, words) - moves_of(kernel, words - 1)) *
               static_cast<double>(kernel.program.steps.size());
    }
    const double per_ending = kSecondsPerEnding + steps * kSecondsPerStepOfFinisher;
    return (pushed * kSecondsPerProgram + endings * per_ending) * slowdown_ +
           moves * kSecondsPerMove + solved * kSecondsPerSolvedConstant;
  }

 private:
  // The number of ways to use a kernel on so many words.
  double moves_of(const Kernel& kernel, double words) const {
    double all = 1;
    double only_constants = 1;
    for (std::size_t i = 0; i < kernel.types.size(); ++i) {
      const bool is_count = kernel.roles[i] == Kernel::Operand::Count;
      const auto constants =
          static_cast<double>(std::ranges::count_if(pool_, [&](const PoolConstant& constant) {
            return constant.type == kernel.types[i] &&
                   (is_count ? constant.is_count : constant.is_operand);
          }));
      const double values = kernel.roles[i] == Kernel::Operand::Immediate ? 0
                            : is_count && reach_ == Reach::Chains         ? inputs_
                            : kernel.types[i].width == 1                  ? words / 8
                                                                          : words;
      all *= constants + values;
      only_constants *= constants;
    }
    // Little can follow a boolean.
    return (all - only_constants) / (kernel.is_commutative ? 1.6 : 1) /
           (kernel.result.width == 1 ? 3 : 1);
  }

  double programs(unsigned budget) const {
    std::vector<double> by_cost(budget + 1);
    by_cost[0] = 1;
    double total = 1;
    for (unsigned length = 0; length < std::min(budget, kMostInstructions); ++length) {
      std::vector<double> longer(budget + 1);
      for (std::size_t k = 0; k < kernels_.size(); ++k) {
        for (unsigned cost = kernels_[k].cost; cost <= budget; ++cost) {
          longer[cost] += by_cost[cost - kernels_[k].cost] * moves_[length * kernels_.size() + k];
        }
      }
      by_cost = std::move(longer);
      for (const double count : by_cost) total += count;
    }
    return total;
  }

  std::span<const Kernel> kernels_;
  std::vector<PoolConstant> pool_;
  Reach reach_;
  double inputs_;
  Type result_;
  double slowdown_ = 1;
  std::vector<double> moves_;  // by the number of instructions before, then by kernel
};

}  // namespace

std::vector<Pass> schedule(const Specification& specification, std::span<const Kernel> kernels,
                           std::span<const Type> types) {
  using enum Tier;
  using enum Reach;
  const unsigned cheapest = std::ranges::min(kernels, {}, &Kernel::cost).cost;
  std::vector<Pass> passes;
  for (const auto& [tier, reach] : {std::pair(None, All),
                                    {Small, All},
                                    {Medium, All},
                                    {Large, All},
                                    {Small, AllWithUnknownConstant},
                                    {Large, AllWithUnknownConstant},
                                    {None, Chains},
                                    {Small, Chains},
                                    {Fields, Chains}}) {
    const Estimate estimate(specification, kernels, constant_pool(specification, types, tier),
                            reach);
    for (unsigned cost = cheapest; cost <= kMostInstructions * cheapest; ++cost) {
      const double seconds = estimate.seconds(cost, cheapest);
      if (seconds > kLongestPassSeconds) break;
      passes.push_back({cost, tier, reach, seconds});
    }
  }
  std::ranges::stable_sort(passes, {}, &Pass::seconds);
  return passes;
}

}  // namespace surefold
