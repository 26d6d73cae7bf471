#include "lint/succession.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "lint/guard_terms.hpp"
#include "lint/parts.hpp"

namespace surefold {
namespace {

constexpr std::size_t kLongestChain = 24;

// Whether the pattern could match what a replacement builds. A variable there could be anything.
bool may_match(const RuleSet& rules, const Body& pattern, ExprId id, const Body& built,
               ExprId made) {
  const Expr& wanted = pattern.exprs[id];
  const Expr& found = built.exprs[made];
  if (!is_instruction(wanted)) return !wanted.is_constant || !is_instruction(found);
  if (!is_instruction(found)) return !found.is_constant;
  const auto all_match = [&](std::size_t swap) {
    for (std::size_t i = 0; i < wanted.operands.size(); ++i) {
      if (!may_match(rules, pattern, wanted.operands[i], built,
                     found.operands[i < 2 ? i ^ swap : i]))
        return false;
    }
    return true;
  };
  return wanted.index == found.index &&
         (all_match(0) || (rules.operations[wanted.index].is_commutative && all_match(1)));
}

// All that `may_match` reads of a pattern, and the phases.
std::string shape_of(const Rule& rule) {
  std::string shape = fmt::to_string(fmt::join(rule.phases, ","));
  for (const Expr& expr : std::span(rule.body.exprs).first(rule.pattern + 1)) {
    shape += is_instruction(expr)
                 ? fmt::format(" {}({})", expr.index, fmt::join(expr.operands, ","))
             : expr.is_constant ? " #"
                                : " _";
  }
  return shape;
}

void add_constants(const Rule& rule, std::set<Wide>& values) {
  for (const Expr& expr : rule.body.exprs) {
    if (expr.kind != ExprKind::Literal || expr.literal.is_float) continue;
    const Wide value = expr.literal.negative ? -expr.literal.magnitude : expr.literal.magnitude;
    values.insert({value - 1, value, value + 1});
  }
}

}  // namespace

Succession::Succession(const RuleSet& rules, const std::map<const Rule*, Instance>& firing)
    : rules_(rules), families_(rules.operations.size()) {
  GuardTerms guards(rules, GuardTerms::Legality::Always);
  for (const auto& [rule, instance] : firing) {
    const TermId guard = guards.term(rule->guard, instance);
    facts_[rule] = {instance, guard};
    Family& family = families_[rule->body.exprs[rule->pattern].index][shape_of(*rule)];
    add_constants(*rule, family.constants);
    const auto guard_of = [&](const Rule* member) { return facts_[member].guard; };
    if (std::ranges::count(family.members, guard, guard_of) == 0) family.members.push_back(rule);
  }
  for (auto& [rule, facts] : facts_) {
    for (const ExprId made : instructions_of(*rule).created) {
      for (const auto& [shape, family] : families_[rule->body.exprs[made].index]) {
        const Rule& next = *family.members[0];
        const bool shares_phase =
            std::ranges::find_first_of(rule->phases, next.phases) != rule->phases.end();
        if (shares_phase && may_match(rules, next.body, next.pattern, rule->body, made))
          facts.followers.push_back(&family);
      }
    }
    std::ranges::sort(facts.followers, {}, [](const Family* family) { return family->members[0]; });
    facts.followers.erase(std::unique(facts.followers.begin(), facts.followers.end()),
                          facts.followers.end());
  }
}

// The fewest features under which all these rules are on.
std::optional<Features> Succession::features_for(const std::vector<const Rule*>& together) {
  std::set<std::uint32_t> key;
  for (const Rule* rule : together) key.insert(facts_[rule].guard);
  const auto [entry, is_new] = features_by_guards_.try_emplace(std::move(key));
  if (!is_new) return entry->second;
  GuardTerms guards(rules_, GuardTerms::Legality::Always);
  TermId all = kTrue;
  for (const Rule* rule : together)
    all = guards.arena().both(all, guards.term(rule->guard, facts_[rule].instance));
  return entry->second = guards.satisfy(all);
}

// Adds each rule that could follow for as long as the guards agree, to reach longer loops.
Features Succession::features_for_chain(const Rule& start, Features features) {
  std::vector<const Rule*> chain = {&start};
  for (std::size_t i = 0; i < chain.size(); ++i) {
    for (const Family* family : facts_[chain[i]].followers) {
      for (const Rule* next : family->members) {
        if (chain.size() == kLongestChain) return features;
        if (facts_[next].followers.empty() || std::ranges::count(chain, next) != 0) continue;
        chain.push_back(next);
        const std::optional<Features> more =
            next->guard.kind == Guard::Kind::True ? features : features_for(chain);
        more ? void(features = *more) : chain.pop_back();
      }
    }
  }
  return features;
}

std::set<Features> Succession::machines_for(const Rule& rule) {
  const std::optional<Features> own = features_for({&rule});
  if (!own) return {};
  std::set<Features> machines = {*own, features_for_chain(rule, *own)};
  for (const Family* family : facts_[&rule].followers) {
    for (const Rule* next : family->members) {
      if (next->guard.kind == Guard::Kind::True) continue;
      if (const std::optional<Features> both = features_for({&rule, next})) machines.insert(*both);
    }
  }
  return machines;
}

std::vector<Wide> Succession::telling_constants(const Rule& rule) const {
  std::set<Wide> values;
  add_constants(rule, values);
  for (const Family* family : facts_.at(&rule).followers)
    values.insert(family->constants.begin(), family->constants.end());
  return {values.begin(), values.end()};
}

}  // namespace surefold
