// Deepens by cost. Each cost is searched with a few constants first and with more after, and the
// higher the cost, the fewer constants can be afforded. A program that agrees with every sample is
// given to the prover; its counterexample becomes a sample, and the pass goes on. So only the
// winner is proved, and a pass that ends without one is a lower bound for its constants.
#include "synth/superoptimize.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "support/clock.hpp"
#include "support/parallel.hpp"
#include "synth/enumerator.hpp"
#include "synth/windows.hpp"

namespace surefold {
namespace {

constexpr std::size_t kMostInputs = 8;
constexpr std::size_t kMostRejected = 100;
constexpr double kProofSeconds = 2;

struct Pass {
  Tier tier;
  bool solves_inner_constant = false;
};

// By the number of instructions that the cost allows.
std::vector<Pass> passes_for(unsigned instructions) {
  using enum Tier;
  switch (instructions) {
    case 0:
    case 1:
    case 2: return {{Small}, {Large}, {Large, true}};
    case 3: return {{Small}, {Large}, {Small, true}};
    case 4: return {{Small}, {Medium}};
    case 5: return {{None}, {Fields}, {Small}};
    default: return {{None}, {Small}};
  }
}

std::vector<Type> types_of(const Code& code) {
  std::vector<Type> types = {code.type(), Type::boolean()};
  for (const CodeInput& input : code.inputs) types.push_back(input.type);
  for (const Type type : types) {
    if (type.width > 64) throw InputError("the search takes values of up to 64 bits");
  }
  std::sort(types.begin(), types.end());
  types.erase(std::unique(types.begin(), types.end()), types.end());
  return types;
}

class Search {
 public:
  Search(const RuleSet& rules, const Problem& problem, const SearchOptions& options)
      : options_(options),
        deadline_(options.timeout_seconds),
        specification_(rules, problem, std::min(kProofSeconds, options.timeout_seconds)),
        types_(types_of(problem.code)),
        kernels_(make_kernels(rules, options.costs, types_)),
        result_{problem.code, cost_of(problem.code, options.costs)} {}

  SearchResult run() {
    if (result_.cost == 0 || try_without_instructions()) return result_;
    // A free instruction would make every cost endless, so it counts as 1, and spoils the bound.
    bool is_bounded = std::ranges::count(kernels_, 0U, &Kernel::cost) == 0;
    for (Kernel& kernel : kernels_) kernel.cost = std::max(kernel.cost, 1U);
    if (kernels_.empty() || specification_.code().inputs.size() > kMostInputs) return result_;
    const unsigned cheapest = std::ranges::min(kernels_, {}, &Kernel::cost).cost;

    result_.lower_bound = is_bounded ? 1 : 0;
    for (unsigned cost = 1; cost < result_.cost.value_or(cost + 1) && cost <= options_.most_cost;
         ++cost) {
      Tier covered = Tier::None;
      for (const Pass pass : passes_for(cost / cheapest)) {
        if (run_pass(cost, pass) || deadline_.passed()) return finish();
        covered = std::max(covered, pass.tier);
      }
      is_bounded = is_bounded && rejected_.empty();
      if (!is_bounded) continue;
      result_.lower_bound = cost + 1;
      result_.bound_tier = std::min(result_.bound_tier, covered);
    }
    return finish();
  }

 private:
  SearchResult finish() {
    result_.lower_bound = std::min(result_.lower_bound, result_.cost.value_or(result_.lower_bound));
    result_.ran_out_of_time = deadline_.passed();
    return result_;
  }

  bool accept(const Code& candidate) {
    const Specification::Check check = specification_.check(candidate);
    if (check == Specification::Check::Rejected) rejected_.push_back(candidate);
    if (check != Specification::Check::Proved) return false;
    const std::optional<unsigned> cost = cost_of(candidate, options_.costs);
    if (!result_.cost || cost < result_.cost) {
      result_.code = candidate;
      result_.cost = cost;
    }
    return true;
  }

  bool try_without_instructions() {
    const Code& code = specification_.code();
    const auto try_leaf = [&](const auto& value_in, const auto& add_leaf) {
      const auto agrees = [&](const Sample& sample) { return value_in(sample) == sample.result; };
      if (!std::ranges::all_of(specification_.samples(), agrees)) return false;
      Code leaf{code.inputs, {}};
      add_leaf(leaf);
      return accept(leaf);
    };
    const Wide first = specification_.samples()[0].result;
    bool is_found = try_leaf([&](const Sample&) { return first; },
                             [&](Code& leaf) { leaf.add_constant(code.type(), first); });
    for (unsigned i = 0; i < code.inputs.size() && !is_found; ++i) {
      is_found = code.inputs[i].type == code.type() &&
                 try_leaf([&](const Sample& sample) { return sample.inputs[i]; },
                          [&](Code& leaf) { leaf.add_input(i); });
    }
    return is_found;
  }

  bool run_pass(unsigned cost, Pass pass) {
    const std::vector<PoolConstant> constants = constant_pool(specification_, types_, pass.tier);
    for (std::size_t from = 0; !deadline_.passed() && rejected_.size() < kMostRejected;) {
      const SearchSpace space{specification_, kernels_, constants, cost, pass.solves_inner_constant,
                              rejected_};
      const std::optional<Code> survivor = first_survivor(space, from);
      if (!survivor) break;
      if (accept(*survivor)) return true;
    }
    return false;
  }

  // The same one on any number of threads. Moves `from` to its part.
  std::optional<Code> first_survivor(const SearchSpace& space, std::size_t& from) {
    const unsigned jobs = space.cost < 3 ? 1 : options_.jobs;
    std::vector<std::unique_ptr<Enumerator>> enumerators(thread_count(jobs));
    enumerators[0] = make_enumerator(space);
    const std::size_t parts = enumerators[0]->parts();
    std::atomic<std::size_t> best_part = parts;
    std::optional<Code> best;
    std::mutex mutex;
    parallel_for(parts - from, jobs, [&](std::size_t index, unsigned thread) {
      const std::size_t part = from + index;
      const std::function<bool()> should_stop = [&] {
        return best_part < part || deadline_.passed();
      };
      if (should_stop()) return;
      if (!enumerators[thread]) enumerators[thread] = make_enumerator(space);
      std::optional<Code> found = enumerators[thread]->search(part, should_stop);
      const std::lock_guard lock(mutex);
      if (options_.on_progress) options_.on_progress(space.cost, part, parts);
      if (!found || best_part < part) return;
      best_part = part;
      best = std::move(found);
    });
    from = best_part;
    return best;
  }

  const SearchOptions& options_;
  Deadline deadline_;
  Specification specification_;
  std::vector<Type> types_;
  std::vector<Kernel> kernels_;
  SearchResult result_;
  std::vector<Code> rejected_;  // they agree with the samples, and are wrong or were not proved
};

}  // namespace

SearchResult search_whole(const RuleSet& rules, const Problem& problem,
                          const SearchOptions& options) {
  return Search(rules, problem, options).run();
}

SearchResult superoptimize(const RuleSet& rules, const Problem& problem,
                           const SearchOptions& options) {
  const Deadline deadline(options.timeout_seconds);
  const auto within = [&](unsigned most_cost, double share) {
    SearchOptions limited = options;
    limited.most_cost = std::min(most_cost, options.most_cost);
    limited.timeout_seconds = std::max(0.0, deadline.seconds_left() * share);
    return limited;
  };
  Problem shorter = problem;
  if (std::ranges::count_if(problem.code.nodes, &CodeNode::is_instruction) > kLongestWindow) {
    shorter.code = improve_windows(rules, problem.code, within(kMostWindowCost, 0.5));
  }
  return search_whole(rules, shorter, within(options.most_cost, 1));
}

}  // namespace surefold
