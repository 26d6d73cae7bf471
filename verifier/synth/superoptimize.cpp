// Runs passes of rising cost and over more and more constants, the quickest first. A program that
// agrees with every sample is given to the prover; its counterexample becomes a sample, and the
// pass goes on. So only the winner is proved, and a pass that ends without one is a lower bound for
// its constants.
#include "synth/superoptimize.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

#include "support/clock.hpp"
#include "support/parallel.hpp"
#include "synth/enumerator.hpp"
#include "synth/schedule.hpp"
#include "synth/windows.hpp"

namespace surefold {
namespace {

constexpr std::size_t kMostInputs = 8;
constexpr std::size_t kMostRejected = 100;
constexpr double kProofSeconds = 2;
constexpr double kSecondsToImprove = 0.25;
constexpr double kSecondsForWindowPass = 0.01;
constexpr double kSecondsForThreads = 0.002;
// A pass is not begun if it would take this many times as long as there is left.
constexpr double kLongShot = 1.5;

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
      : rules_(rules),
        options_(options),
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

    std::map<Tier, unsigned> exhausted;
    double spent = 0;
    for (const Pass& pass : schedule(specification_, kernels_, types_)) {
      if (result_.cost && pass.cost >= *result_.cost) continue;
      // Once there is an answer, a cheaper one is worth about as much time again.
      if (pass.seconds > options_.longest_pass_seconds) break;
      if (is_improved_ && pass.seconds > std::max(spent, kSecondsToImprove)) break;
      result_.ran_out_of_time =
          pass.seconds > kLongShot * deadline_.seconds_left() * thread_count(options_.jobs);
      if (result_.ran_out_of_time) break;
      spent += pass.seconds;
      const bool is_found = run_pass(pass);
      result_.ran_out_of_time = !is_found && deadline_.passed();
      if (result_.ran_out_of_time) break;
      is_bounded = is_bounded && rejected_.empty();
      if (!is_found && is_bounded && pass.reach != Reach::Chains)
        exhausted[pass.tier] = std::max(exhausted[pass.tier], pass.cost);
    }
    state_bound(exhausted);
    return result_;
  }

 private:
  // The highest bound that there is, with the most constants that it holds for.
  void state_bound(std::map<Tier, unsigned>& exhausted) {
    for (const Tier tier : {Tier::None, Tier::Small, Tier::Medium, Tier::Large}) {
      const unsigned bound =
          std::min(exhausted[tier] + 1, result_.cost.value_or(exhausted[tier] + 1));
      if (bound < result_.lower_bound) continue;
      result_.lower_bound = bound;
      result_.bound_tier = tier;
    }
    const auto is_free = [&](const Kernel& kernel) {
      return options_.costs(kernel.operation, kernel.types, kernel.result) == 0;
    };
    if (std::ranges::any_of(kernels_, is_free)) result_.lower_bound = 0;
  }

  // `a - 1` for `a + -1` and `-a` for `0 - a`, where that costs no more.
  Code plainer(Code code) const {
    const auto is_called = [&](const CodeNode& node, const char* name) {
      return node.is_instruction() && rules_.find_operation(name) == node.operation;
    };
    for (unsigned i = 0; i < code.nodes.size(); ++i) {
      Code other = code;
      CodeNode node = code.nodes[i];
      const auto constant = [&](unsigned place) {
        const CodeNode& operand = code.nodes[node.operands[place]];
        return operand.kind == CodeNode::Kind::Constant ? std::optional(operand.value)
                                                        : std::nullopt;
      };
      if (is_called(node, "iadd") && constant(1) && sign_of(*constant(1), node.type.width)) {
        node.operands[1] = other.add_constant(node.type, -*constant(1));
        node.operation = rules_.find_operation("isub").value();
      } else if (is_called(node, "isub") && constant(0) == 0) {
        node.operands.erase(node.operands.begin());
        node.operation = rules_.find_operation("ineg").value();
      }
      other.nodes[i] = node;
      other = other.ending_at(code.nodes.size() - 1);
      const std::optional<unsigned> cost = cost_of(other, options_.costs);
      if (cost && cost <= cost_of(code, options_.costs)) code = std::move(other);
    }
    return code;
  }

  bool accept(const Code& found) {
    const Code candidate = plainer(found);
    const Specification::Check check = specification_.check(candidate);
    if (check == Specification::Check::Rejected) rejected_.push_back(found);
    if (check != Specification::Check::Proved) return false;
    const std::optional<unsigned> cost = cost_of(candidate, options_.costs);
    if (!result_.cost || cost < result_.cost) {
      result_.code = candidate;
      result_.cost = cost;
      is_improved_ = true;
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

  bool run_pass(const Pass& pass) {
    const std::vector<PoolConstant> constants = constant_pool(specification_, types_, pass.tier);
    for (std::size_t from = 0; !deadline_.passed() && rejected_.size() < kMostRejected;) {
      const SearchSpace space{specification_, kernels_,   constants,
                              pass.cost,      pass.reach, rejected_};
      const std::optional<Code> survivor =
          first_survivor(space, pass.seconds < kSecondsForThreads ? 1 : options_.jobs, from);
      if (!survivor) break;
      if (accept(*survivor)) return true;
    }
    return false;
  }

  // The same one on any number of threads. Moves `from` to its part.
  std::optional<Code> first_survivor(const SearchSpace& space, unsigned jobs, std::size_t& from) {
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

  const RuleSet& rules_;
  const SearchOptions& options_;
  Deadline deadline_;
  Specification specification_;
  std::vector<Type> types_;
  std::vector<Kernel> kernels_;
  SearchResult result_;
  bool is_improved_ = false;
  std::vector<Code> rejected_;  // they agree with the samples, and are wrong or were not proved
};

}  // namespace

SearchResult search_whole(const RuleSet& rules, const Problem& problem,
                          const SearchOptions& options) {
  return Search(rules, problem, options).run();
}

SearchResult superoptimize(const RuleSet& rules, const Problem& problem,
                           const SearchOptions& options) {
  if (std::ranges::count_if(problem.code.nodes, &CodeNode::is_instruction) <= kLongestWindow) {
    return search_whole(rules, problem, options);
  }
  const Deadline deadline(options.timeout_seconds);
  SearchOptions limited = options;
  limited.longest_pass_seconds = kSecondsToImprove;
  SearchResult quick = search_whole(rules, problem, limited);
  if (quick.code != problem.code) return quick;

  limited.longest_pass_seconds = kSecondsForWindowPass;
  limited.timeout_seconds = deadline.seconds_left() / 2;
  const Problem shorter{improve_windows(rules, problem.code, limited), problem.condition};
  limited = options;
  limited.timeout_seconds = deadline.seconds_left();
  return search_whole(rules, shorter, limited);
}

}  // namespace surefold
