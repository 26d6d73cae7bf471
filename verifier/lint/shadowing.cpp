// The earlier rule's pattern is matched against the later one's as if that were a program. If it
// fits, the later rule's guard and condition must also imply the earlier one's.
#include "lint/shadowing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "lint/guard_terms.hpp"
#include "lint/parts.hpp"
#include "prove/decide.hpp"
#include "ruleset/instances.hpp"
#include "ruleset/semantics.hpp"

namespace surefold {
namespace {

constexpr std::size_t kMostInstances = 4096;
constexpr unsigned kMostSteps = 20'000;  // commutative patterns have very many orders
constexpr SolverOptions kQuickly = {.timeout_seconds = 0.2};

struct Typed {
  const Rule& rule;
  const Instance* instance;  // none while only the shapes are compared

  const Expr& operator[](ExprId id) const { return rule.body.exprs[id]; }
  Type type(ExprId id) const { return (*instance)[(*this)[id].type]; }
};

class Cover {
 public:
  Cover(const RuleSet& rules, Typed early, Typed late)
      : rules_(rules), early_(early), late_(late), images_(early.rule.body.exprs.size(), kNoExpr) {}

  bool exists() {
    return match(early_.rule.pattern, late_.rule.pattern,
                 [&] { return early_.instance == nullptr || is_implied(); });
  }

 private:
  using Rest = std::function<bool()>;

  bool is_same(ExprId a, ExprId b) const {
    const Expr& x = late_[a];
    const Expr& y = late_[b];
    return a == b || (x.kind == y.kind && x.index == y.index && x.type == y.type &&
                      x.measured == y.measured && x.literal == y.literal &&
                      std::ranges::equal(x.operands, y.operands,
                                         [&](ExprId p, ExprId q) { return is_same(p, q); }));
  }

  bool match(ExprId id, ExprId image, const Rest& rest) {
    if (++steps_ > kMostSteps) return false;
    if (images_[id] != kNoExpr) return is_same(images_[id], image) && rest();
    const Expr& wanted = early_[id];
    const Expr& found = late_[image];
    if (early_.instance != nullptr && early_.type(id) != late_.type(image)) return false;
    images_[id] = image;
    bool matches = false;
    if (!is_instruction(wanted)) {
      matches = (!wanted.is_constant || found.is_constant) && rest();
    } else if (is_instruction(found) && found.index == wanted.index &&
               (wanted.flags & ~found.flags) == 0) {
      matches = match_operands(wanted, found, 0, 0, rest) ||
                (rules_.operations[wanted.index].is_commutative &&
                 match_operands(wanted, found, 0, 1, rest));
    }
    images_[id] = kNoExpr;
    return matches;
  }

  bool match_operands(const Expr& wanted, const Expr& found, std::size_t next, std::size_t swap,
                      const Rest& rest) {
    if (next == wanted.operands.size()) return rest();
    return match(wanted.operands[next], found.operands[next < 2 ? next ^ swap : next],
                 [&] { return match_operands(wanted, found, next + 1, swap, rest); });
  }

  // A predicate on the same part of the program is the same unknown in both rules.
  using Unknowns = std::map<std::vector<std::uint32_t>, TermId>;

  void bind_predicates(const Typed& typed, BodyEvaluator& evaluator, TermArena& arena,
                       Unknowns& unknowns) const {
    for (ExprId id = 0; id < typed.rule.body.exprs.size(); ++id) {
      const Expr& expr = typed[id];
      if (expr.kind < ExprKind::OneUse) continue;
      const bool is_demanded = expr.kind == ExprKind::Demanded;
      const ExprId subject = is_demanded         ? evaluator.value(expr.operands[0]).lanes[0].bits
                             : &typed == &early_ ? images_[expr.operands[0]]
                                                 : expr.operands[0];
      std::vector<std::uint32_t> key = expr.users;
      key.insert(key.end(), {static_cast<std::uint32_t>(expr.kind), subject});
      const auto [entry, is_new] = unknowns.try_emplace(std::move(key));
      if (is_new) {
        const bool is_settled =
            expr.kind == ExprKind::IsConst && late_[subject].kind != ExprKind::Input;
        entry->second = expr.kind == ExprKind::IsConst && late_[subject].is_constant ? kTrue
                        : is_settled                                                 ? kFalse
                                     : arena.input(1);
      }
      evaluator.bind(id,
                     {typed.type(id), std::vector<Lane>(typed.type(id).lanes, {entry->second})});
    }
  }

  // Analysis may show one condition on a value and not a weaker one, so those must be the same.
  bool needs_analysis(ExprId id) const {
    if (early_[id].kind >= ExprKind::OneUse) return false;
    if (images_[id] != kNoExpr) return !late_[images_[id]].is_constant;
    return std::ranges::any_of(early_[id].operands,
                               [&](ExprId operand) { return needs_analysis(operand); });
  }

  bool is_implied() const {
    TermArena arena;
    Semantics semantics(rules_, arena, Choices::Body);
    std::vector<Value> inputs;
    for (const Input& input : late_.rule.body.inputs)
      inputs.push_back(semantics.input((*late_.instance)[input.type], false));
    BodyEvaluator late(semantics, late_.rule.body, *late_.instance, inputs);
    BodyEvaluator early(semantics, early_.rule.body, *early_.instance, {});
    TermId needed = kTrue;
    for (ExprId id = 0; id < images_.size(); ++id) {
      const Expr& expr = early_[id];
      if (images_[id] == kNoExpr || (is_instruction(expr) && early_.rule.condition == kNoExpr))
        continue;
      if (expr.kind == ExprKind::Vector) return false;
      if (expr.kind == ExprKind::Input || !expr.is_constant) {
        if (early_.rule.condition != kNoExpr) early.bind(id, late.value(images_[id]));
        continue;
      }
      for (unsigned lane = 0; lane < early_.type(id).lanes; ++lane) {
        needed = arena.both(needed, arena.equal(early.value(id).lanes[lane].bits,
                                                late.value(images_[id]).lanes[lane].bits));
      }
    }
    if (needed == kFalse) return false;

    Unknowns unknowns;
    bind_predicates(late_, late, arena, unknowns);
    bind_predicates(early_, early, arena, unknowns);
    std::set<TermId> given;
    TermId assumed = kTrue;
    for (const ExprId part : conjuncts(rules_, late_.rule.body, late_.rule.condition)) {
      assumed = arena.both(assumed, *given.insert(late.holds(part)).first);
    }
    for (const ExprId part : conjuncts(rules_, early_.rule.body, early_.rule.condition)) {
      const TermId holds = early.holds(part);
      if (given.contains(holds)) continue;
      if (needs_analysis(part)) return false;
      needed = arena.both(needed, holds);
    }
    return needed == kTrue ||
           decide(arena, arena.both(assumed, arena.negation(needed)), kQuickly).answer ==
               Answer::Impossible;
  }

  const RuleSet& rules_;
  Typed early_;
  Typed late_;
  std::vector<ExprId> images_;  // of the earlier pattern's parts, in the later one
  unsigned steps_ = 0;
};

std::set<OpId> created_operations(const Rule& rule) {
  std::set<OpId> created;
  for (const ExprId id : instructions_of(rule).created) created.insert(rule.body.exprs[id].index);
  return created;
}

class ShadowFinder {
 public:
  explicit ShadowFinder(const RuleSet& rules) : rules_(rules) {}

  // The earlier rules that take all of this one's matches between them, if there are such.
  std::vector<const Rule*> shadows_of(const Rule& late, std::span<const Rule* const> earlier) {
    std::vector<const Rule*> candidates;
    std::ranges::copy_if(earlier, std::back_inserter(candidates),
                         [&](const Rule* early) { return may_cover(*early, late); });
    if (candidates.empty() || instances(late).size() == kMostInstances) return {};
    std::set<const Rule*> used;
    for (const Instance& instance : instances(late)) {
      const auto found = std::ranges::find_if(
          candidates, [&](const Rule* early) { return covers(*early, late, instance); });
      if (found == candidates.end()) return {};
      used.insert(*found);
    }
    return {used.begin(), used.end()};
  }

 private:
  const std::vector<Instance>& instances(const Rule& rule) {
    const auto [entry, is_new] = instances_.try_emplace(&rule);
    if (is_new) entry->second = instances_of(rules_, rule.body, kMostInstances);
    return entry->second;
  }

  // After lowering, a rule gives way to a later one wherever its own result is illegal.
  bool may_cover(const Rule& early, const Rule& late) const {
    return std::ranges::includes(early.phases, late.phases) &&
           (!early.is_approximate || late.is_approximate) &&
           Cover(rules_, {early, nullptr}, {late, nullptr}).exists() &&
           (early.is_lanewise || !late.is_lanewise) &&
           (late.phases.back() <= kLowerPhase ||
            std::ranges::includes(created_operations(late), created_operations(early)));
  }

  bool covers(const Rule& early, const Rule& late, const Instance& instance) {
    const Typed typed{late, &instance};
    return std::ranges::any_of(instances(early), [&](const Instance& own) {
      if (Typed{early, &own}.type(early.pattern) != typed.type(late.pattern)) return false;
      GuardTerms guards(rules_, GuardTerms::Legality::Open);
      const TermId is_on = guards.term(late.guard, instance);
      const TermId is_alone =
          guards.arena().both(is_on, guards.arena().negation(guards.term(early.guard, own)));
      return !guards.satisfy(is_alone) && Cover(rules_, {early, &own}, typed).exists();
    });
  }

  const RuleSet& rules_;
  std::map<const Rule*, std::vector<Instance>> instances_;
};

}  // namespace

std::vector<Finding> find_shadowed(const RuleSet& rules) {
  std::vector<Finding> findings;
  ShadowFinder finder(rules);
  std::vector<std::vector<const Rule*>> by_root(rules.operations.size());
  for (const Rule& rule : rules.rules) {
    if (!can_fire(rule)) continue;
    std::vector<const Rule*>& earlier = by_root[rule.body.exprs[rule.pattern].index];
    std::vector<const Rule*> involved = finder.shadows_of(rule, earlier);
    if (involved.empty()) {
      earlier.push_back(&rule);
      continue;
    }
    std::string message =
        fmt::format("`{}` never fires: `{}`{} earlier and wherever it would", rule.name,
                    involved[0]->name, involved.size() == 1 ? " matches" : " and others match");
    involved.push_back(&rule);
    findings.push_back({Finding::Kind::Shadowed, std::move(involved), rule.span, message, message});
  }
  return findings;
}

}  // namespace surefold
