#include "lint/guard_terms.hpp"

#include <algorithm>

#include "prove/decide.hpp"
#include "term/compile.hpp"

namespace surefold {

bool holds_on(const Target& target, const RuleSet& rules, const Guard& guard,
              const Instance& instance) {
  const auto holds = [&](const Guard& operand) {
    return holds_on(target, rules, operand, instance);
  };
  switch (guard.kind) {
    case Guard::Kind::Not: return !holds(guard.operands[0]);
    case Guard::Kind::Or: return std::ranges::any_of(guard.operands, holds);
    case Guard::Kind::Feature: return target.features().has(rules.features[guard.index].name);
    case Guard::Kind::Legal: {
      std::vector<Type> types(guard.types.size());
      std::ranges::transform(guard.types, types.begin(),
                             [&](TypeRef type) { return instance[type]; });
      return target.is_legal(guard.index, types[0], std::span(types).subspan(1));
    }
    default: return std::ranges::all_of(guard.operands, holds);
  }
}

TermId GuardTerms::atom(std::vector<std::uint32_t> key) {
  const auto [entry, is_new] = atoms_.try_emplace(std::move(key));
  if (is_new) entry->second = arena_.input(1);
  return entry->second;
}

// It is on if it is turned on, or if one that implies it is on.
TermId GuardTerms::feature(std::uint32_t index, std::vector<bool>& is_seen) {
  is_seen[index] = true;
  TermId is_on = atom({index});
  for (std::uint32_t other = 0; other < rules_.features.size(); ++other) {
    if (is_seen[other] || std::ranges::count(rules_.features[other].implies, index) == 0) continue;
    is_on = arena_.either(is_on, feature(other, is_seen));
  }
  return is_on;
}

TermId GuardTerms::term(const Guard& guard, const Instance& instance) {
  if (guard.kind == Guard::Kind::Not) return arena_.negation(term(guard.operands[0], instance));
  if (guard.kind == Guard::Kind::Feature) {
    std::vector<bool> is_seen(rules_.features.size());
    return feature(guard.index, is_seen);
  }
  if (guard.kind == Guard::Kind::Legal) {
    if (legality_ == Legality::Always) return kTrue;
    std::vector<std::uint32_t> key = {guard.index};
    for (const TypeRef type : guard.types) key.push_back(instance[type].key());
    return atom(std::move(key));
  }
  const bool is_or = guard.kind == Guard::Kind::Or;
  TermId whole = is_or ? kFalse : kTrue;
  for (const Guard& operand : guard.operands) {
    const TermId part = term(operand, instance);
    whole = is_or ? arena_.either(whole, part) : arena_.both(whole, part);
  }
  return whole;
}

std::optional<std::vector<std::uint32_t>> GuardTerms::satisfy(TermId claim) const {
  if (claim == kFalse) return std::nullopt;
  if (claim == kTrue) return std::vector<std::uint32_t>();
  Decision decision = decide(arena_, claim, {});
  if (decision.answer != Answer::Possible) return std::nullopt;
  std::vector<std::uint32_t> needed;
  for (const auto& [key, input] : atoms_) {
    Wide& is_on = decision.model[static_cast<std::size_t>(arena_[input].value)];
    if (key.size() != 1 || is_on == 0) continue;
    is_on = 0;
    if (is_model(arena_, claim, decision.model)) continue;
    is_on = 1;
    needed.push_back(key[0]);
  }
  return needed;
}

}  // namespace surefold
