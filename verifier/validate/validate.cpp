// A pass keeps every phi, load, store, call and terminator, so it is right if each of their
// operands is refined and no instruction is newly undefined.
//
// Asked of a whole block at once, that is beyond any solver. So the old values are taken in order,
// and each is proved to be refined by its successor, looking only as deep as the proof needs.
// One that is becomes a cut point: later proofs see a single variable there. One that is not, as
// after a rewrite of bits that nothing reads, is simply looked into by the proofs of its users.
#include "validate/validate.hpp"

#include <algorithm>
#include <array>

#include "validate/sampling.hpp"

namespace surefold {
namespace {

using ir::Kind;
using ir::ValueId;

// A pass sees operands in their new form, so it is mostly the new side that needs depth.
constexpr auto kDepths = std::to_array<Depths>({{1, 1},
                                                {1, 2},
                                                {1, 3},
                                                {3, 4},
                                                {1, 5},
                                                {1, 7},
                                                {1, 12},
                                                {8, 12},
                                                {1, 48},
                                                {1, 1000},
                                                {1000, 1000}});

// A cut point is only a help, and a value that needs a deep look is seldom one.
constexpr unsigned kDeepestForCutPoint = 12;
constexpr double kSecondsOnDeepCutPoint = 0.01;

// Most hard claims are not needed, or are easy in a deeper window. So a function is first tried
// with this little time for each.
constexpr std::array kHastySeconds = {0.02, 0.3};

enum class Need { Required, Helpful };
enum class Pace { Hasty, Patient };

class Validator {
 public:
  Validator(FunctionPair pair, const SolverOptions& options, Pace pace)
      : pair_(std::move(pair)),
        before_(pair_.before),
        after_(pair_.after),
        options_(options),
        pace_(pace) {}

  std::vector<ValidationFault> run() {
    if (!keeps_effects()) {
      return {{Verdict::Refuted, before_.name, "the blocks or their effects have changed"}};
    }
    for (ValueId id = 0; id < before_.values.size(); ++id) {
      pair_.is_refined.push_back(before_.values[id].kind != Kind::Operation &&
                                 pair_.history.successors[id] == id && is_same_leaf(id));
    }
    const runtime::DominatorTree tree = before_.dominator_tree();
    for (const ir::BlockId block : tree.preorder()) {
      for (const ValueId id : before_.blocks[block].code) {
        if (before_.values[id].kind == Kind::Operation) pair_.is_refined[id] = is_refined(id);
      }
    }
    for (const ir::Block& block : after_.blocks) {
      for (const ValueId id : block.code) {
        after_.values[id].kind == Kind::Operation ? check_defined(id) : check_operands(id);
      }
    }
    return std::move(faults_);
  }

 private:
  bool is_same_leaf(ValueId id) const {
    const ir::Instruction& old = before_.values[id];
    return old.kind == after_.values[id].kind && old.type == after_.values[id].type &&
           (old.kind == Kind::Constant
                ? std::ranges::equal(before_.lanes(id), after_.lanes(id))
                : old.index == after_.values[id].index &&
                      std::ranges::equal(before_.targets(id), after_.targets(id)));
  }

  // For each instruction that runs, the effect that follows it, which is itself if it is one.
  static std::vector<ValueId> next_effects(const ir::Function& function) {
    std::vector<ValueId> next(function.values.size(), ir::kNoValue);
    for (const ir::Block& block : function.blocks) {
      ValueId effect = ir::kNoValue;
      for (auto id = block.code.rbegin(); id != block.code.rend(); ++id) {
        next[*id] = effect = function.values[*id].kind == Kind::Operation ? effect : *id;
      }
    }
    return next;
  }

  bool keeps_effects() const {
    const auto effects = [](const ir::Function& function, const ir::Block& block) {
      std::vector<ValueId> kept = block.code;
      std::erase_if(kept, [&](ValueId id) { return function.values[id].kind == Kind::Operation; });
      return kept;
    };
    return std::ranges::equal(
        before_.blocks, after_.blocks, [&](const auto& old, const auto& made) {
          const std::vector<ValueId> kept = effects(before_, old);
          return kept == effects(after_, made) &&
                 std::ranges::all_of(kept, [&](ValueId id) { return is_same_leaf(id); });
        });
  }

  bool stands_for(ValueId old, ValueId made) const {
    return pair_.is_refined[old] && pair_.history.successors[old] == made;
  }

  // The same operation, with no more flags, on operands that are refined.
  bool is_congruent(ValueId old, ValueId made) const {
    const ir::Instruction& a = before_.values[old];
    const ir::Instruction& b = after_.values[made];
    return a.kind == b.kind && a.index == b.index && a.type == b.type &&
           (b.flags & ~a.flags) == 0 &&
           std::ranges::equal(before_.operands(old), after_.operands(made),
                              [&](ValueId x, ValueId y) { return stands_for(x, y); });
  }

  Verdict prove(ValueId old, ValueId made, TermId (Window::*claim)(),
                Need need = Need::Required) const {
    if (claim == &Window::breaks_value && before_.values[old].type != after_.values[made].type) {
      return Verdict::Refuted;
    }
    for (const Depths depths : kDepths) {
      Window window(pair_, old, made, depths);
      const TermId is_wrong = (window.*claim)();
      SolverOptions options = options_;
      const bool is_deep = depths.after > kDeepestForCutPoint;
      if (need == Need::Helpful && is_deep) {
        options.timeout_seconds = std::min(options.timeout_seconds, kSecondsOnDeepCutPoint);
      }
      const Answer answer = decide(window.arena(), is_wrong, options).answer;
      if (answer == Answer::Impossible) return Verdict::Proved;
      if (window.is_exact()) return answer == Answer::Unknown ? Verdict::Unknown : Verdict::Refuted;
      if (answer == Answer::Unknown && (pace_ == Pace::Patient || is_deep)) break;
    }
    return Verdict::Unknown;
  }

  bool is_refined(ValueId old) const {
    const ValueId made = pair_.history.successors[old];
    return is_congruent(old, made) || (before_.values[old].flags & runtime::kApproxFlag) != 0 ||
           (!differs_[old] &&
            prove(old, made, &Window::breaks_value, Need::Helpful) == Verdict::Proved);
  }

  void report(Verdict verdict, ValueId old, std::string what) {
    if (verdict != Verdict::Proved)
      faults_.push_back({verdict, before_.span(old), std::move(what)});
  }

  void check_operands(ValueId effect) {
    for (std::size_t i = 0; i < before_.operands(effect).size(); ++i) {
      const ValueId old = before_.operands(effect)[i];
      const ValueId made = after_.operands(effect)[i];
      if (stands_for(old, made)) continue;
      report(prove(old, made, &Window::breaks_value), old, "this value has changed");
    }
  }

  void check_defined(ValueId made) {
    const std::vector<Edge>& edges = pair_.rules.operations[after_.values[made].index].edges;
    if (std::ranges::count(edges, EdgeKind::Undefined, &Edge::kind) == 0) return;
    const ValueId old = pair_.history.origins[made];
    const Verdict verdict = old_next_effects_[old] != new_next_effects_[made] ? Verdict::Unknown
                            : is_congruent(old, made)                         ? Verdict::Proved
                                                      : prove(old, made, &Window::adds_undefined);
    report(verdict, old, "undefined behaviour was added here");
  }

  FunctionPair pair_;
  const ir::Function& before_;
  const ir::Function& after_;
  SolverOptions options_;
  Pace pace_;
  std::vector<ValueId> old_next_effects_ = next_effects(before_);
  std::vector<ValueId> new_next_effects_ = next_effects(after_);
  std::vector<bool> differs_ = seen_to_differ(pair_);
  std::vector<ValidationFault> faults_;
};

}  // namespace

std::vector<ValidationFault> validate(const RuleSet& rules, const ir::Function& before,
                                      const ir::Function& after, const ir::History& history,
                                      const SolverOptions& options) {
  const FunctionPair pair{rules, before, after, history, {}};
  for (const double seconds : kHastySeconds) {
    SolverOptions hasty = options;
    hasty.timeout_seconds = std::min(seconds, options.timeout_seconds);
    std::vector<ValidationFault> faults = Validator(pair, hasty, Pace::Hasty).run();
    if (std::ranges::count(faults, Verdict::Unknown, &ValidationFault::verdict) == 0) return faults;
  }
  return Validator(pair, options, Pace::Patient).run();
}

}  // namespace surefold
