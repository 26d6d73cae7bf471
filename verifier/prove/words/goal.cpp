#include "prove/words/goal.hpp"

#include <algorithm>

#include "term/compile.hpp"

namespace surefold {
namespace {

using enum Primitive;

constexpr int kMostPropagations = 6;

// Terms whose conjunction is `root`, in rising order.
std::vector<TermId> split_conjunction(TermArena& arena, TermId root) {
  std::vector<TermId> parts;
  std::vector<bool> is_seen;
  for (std::vector<TermId> open = {root}; !open.empty();) {
    const TermId id = open.back();
    open.pop_back();
    is_seen.resize(arena.size());
    if (is_seen[id]) continue;
    is_seen[id] = true;
    const Term term = arena[id];
    if (term.primitive == And) {
      open.insert(open.end(), {term.operands[0], term.operands[1]});
    } else if (term.primitive == Not && arena[term.operands[0]].primitive == Or) {
      const Term denied = arena[term.operands[0]];
      for (const TermId operand : denied.arguments()) open.push_back(arena.negation(operand));
    } else if (id != kTrue) {
      parts.push_back(id);
    }
  }
  const auto atom = [&](TermId id) {
    return arena[id].primitive == Not ? arena[id].operands[0] : id;
  };
  std::ranges::sort(parts, {}, atom);
  return parts;
}

bool depends_on(const TermArena& arena, TermId term, TermId input) {
  return std::ranges::binary_search(arena.reachable({&term, 1}), input);
}

}  // namespace

Goal::Goal(const TermArena& source, TermId claim, std::span<const FixedBits> fixed) {
  Substitution inputs;
  for (const TermId input : source.inputs()) inputs[input] = arena_.input(source.width(input));
  for (const auto& [input, mask, bits] : fixed) {
    TermId& value = inputs[source.inputs()[input]];
    value = arena_.with_constant(Or, arena_.with_constant(And, value, ~mask), bits);
    definitions_.emplace_back(input, value);
  }
  set_claim(normalizer_.rewrite(source, claim, inputs));
  for (int round = 0; round < kMostPropagations && claim_ > kTrue; ++round) {
    while (eliminate_input()) {
    }
    if (!propagate_facts()) break;
  }
}

std::vector<TermId> Goal::alternatives() {
  std::vector<TermId> parts = facts_;
  std::vector<TermId> claims = split_conjunction(arena_, arena_.negation(parts.back()));
  if (claims.size() < 2) return {};
  for (TermId& claim : claims) {
    parts.back() = arena_.negation(claim);
    claim = conjunction(parts);
  }
  return claims;
}

TermId Goal::with_constants(std::span<const std::pair<TermId, Wide>> values) {
  Substitution constants;
  for (const auto& [term, value] : values)
    constants[term] = arena_.constant(arena_.width(term), value);
  return normalizer_.rewrite(arena_, claim_, constants);
}

void Goal::complete(std::vector<Wide>& model) const {
  for (auto step = definitions_.rbegin(); step != definitions_.rend(); ++step) {
    model[step->first] = value_of(arena_, step->second, model);
  }
}

// Facts that give inputs their values: every boolean one, or else one equation.
bool Goal::eliminate_input() {
  Substitution values;
  const auto define = [&](TermId input, TermId value) {
    if (arena_[input].primitive != Input || depends_on(arena_, value, input)) return false;
    if (values.emplace(input, value).second) definitions_.emplace_back(arena_[input].value, value);
    return true;
  };
  for (const TermId fact : facts_) {
    const Term term = arena_[fact];
    if (term.primitive == Input) define(fact, kTrue);
    if (term.primitive == Not) define(term.operands[0], kFalse);
  }
  for (const TermId fact : facts_) {
    const Term term = arena_[fact];
    if (term.primitive != Eq || !values.empty()) continue;
    if (!define(term.operands[1], term.operands[0])) define(term.operands[0], term.operands[1]);
  }
  if (!values.empty()) set_claim(normalizer_.rewrite(arena_, claim_, values));
  return !values.empty();
}

// Each fact is simplified under those before it, which are the only ones that it can contain.
bool Goal::propagate_facts() {
  const TermId before = claim_;
  std::vector<TermId> parts = facts_;
  Substitution known;
  for (TermId& fact : parts) {
    const TermId original = fact;
    if (!known.empty()) fact = normalizer_.rewrite(arena_, fact, known);
    for (const TermId truth : {original, fact}) {
      const Term term = arena_[truth];
      const auto [a, b, unused] = term.operands;
      known.emplace(truth, kTrue);
      if (term.primitive == Not) known.emplace(a, kFalse);
      if (term.primitive == Eq && arena_.constant_value(b)) known.emplace(a, b);
      if (term.primitive == Ult && arena_.constant_value(b) != 1) {
        known.emplace(arena_.make(URem, a, b), a);
      }
    }
  }
  if (parts != facts_) set_claim(conjunction(parts));
  return claim_ != before;
}

void Goal::set_claim(TermId claim) {
  claim_ = claim;
  facts_ = split_conjunction(arena_, claim);
}

TermId Goal::conjunction(std::span<const TermId> parts) {
  TermId all = kTrue;
  for (const TermId part : parts) all = arena_.both(all, part);
  return all;
}

}  // namespace surefold
