// Both measures are of a program unfolded into trees, so other users of a matched instruction
// change nothing. They hold whatever the conditions and guards are.
#include "lint/termination.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "lint/parts.hpp"

namespace surefold {
namespace {

// How often each expression stands in the tree of `root`.
std::vector<double> occurrences(const Body& body, ExprId root) {
  std::vector<double> counts(body.exprs.size());
  counts[root] = 1;
  for (ExprId id = root + 1; id-- > 0;) {
    if (!is_instruction(body.exprs[id])) continue;
    for (const ExprId operand : body.exprs[id].operands) counts[operand] += counts[id];
  }
  return counts;
}

// A variable may stand for a tree of any size, so none may be copied.
bool shrinks(const Rule* rule) {
  const std::vector<double> before = occurrences(rule->body, rule->pattern);
  const std::vector<double> after = occurrences(rule->body, rule->replacement);
  double saved = 0;
  for (ExprId id = 0; id < before.size(); ++id) {
    const Expr& expr = rule->body.exprs[id];
    if (expr.kind == ExprKind::Input && !expr.is_constant && after[id] > before[id]) return false;
    if (is_instruction(expr)) saved += before[id] - after[id];
  }
  return saved > 0;
}

// A recursive path order: operations can be ranked so that each rule creates only lower ones than
// the root that it removes.
bool descends(const std::vector<const Rule*>& phase) {
  std::map<OpId, std::set<OpId>> above;
  for (const Rule* rule : phase) {
    const Instructions parts = instructions_of(*rule);
    if (std::ranges::count(parts.removed, rule->pattern) == 0) return false;
    for (const ExprId id : parts.created)
      above[rule->body.exprs[rule->pattern].index].insert(rule->body.exprs[id].index);
  }
  while (!above.empty()) {
    const auto lowest = std::ranges::find_if(above, [&](const auto& entry) {
      return std::ranges::none_of(entry.second, [&](OpId below) { return above.contains(below); });
    });
    if (lowest == above.end()) return false;
    above.erase(lowest);
  }
  return true;
}

}  // namespace

std::vector<Termination> find_terminating_phases(const RuleSet& rules) {
  std::vector<std::vector<const Rule*>> phases(rules.phases.size());
  for (const Rule& rule : rules.rules) {
    if (!can_fire(rule)) continue;
    for (const std::uint32_t phase : rule.phases) phases[phase].push_back(&rule);
  }
  std::vector<Termination> found;
  for (std::size_t i = 0; i < phases.size(); ++i) {
    if (phases[i].empty()) continue;
    if (std::ranges::all_of(phases[i], shrinks)) {
      found.push_back({rules.phases[i], "each rule leaves fewer instructions"});
    } else if (descends(phases[i])) {
      found.push_back({rules.phases[i], "no operation is ever turned back into itself"});
    }
  }
  return found;
}

}  // namespace surefold
