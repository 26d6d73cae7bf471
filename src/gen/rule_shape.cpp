#include "gen/rule_shape.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "ruleset/semantics.hpp"
#include "runtime/graph.hpp"

namespace surefold {
namespace {

using runtime::kNoPosition;

constexpr std::size_t kMostExpressions = 16'000;

bool tests_for_poison(const Operation& op) {
  return std::ranges::count(op.body.exprs, ExprKind::IsPoison, &Expr::kind) > 0;
}

// By its definition, since some dialects keep floats in integers.
bool computes_floats(const RuleSet& rules, OpId op) {
  return std::ranges::any_of(rules.operations[op].body.exprs, [&](const Expr& expr) {
    return expr.kind == ExprKind::Uninterpreted ||
           (expr.kind == ExprKind::Primitive && is_float(static_cast<Primitive>(expr.index))) ||
           (expr.kind == ExprKind::Call && computes_floats(rules, expr.index));
  });
}

class ShapeBuilder {
 public:
  ShapeBuilder(const RuleSet& rules, const Rule& rule, RuleShape& shape)
      : rules_(rules), rule_(rule), exprs_(rule.body.exprs), shape_(shape) {}

  void build() {
    check_limits();
    for (const Expr& expr : exprs_) {
      shape_.reads_input.push_back(
          expr.kind == ExprKind::Input ||
          std::ranges::any_of(expr.operands, [&](ExprId id) { return shape_.reads_input[id]; }));
    }
    shape_.can_fire = is_instruction(rule_.pattern) && rule_.replacement != rule_.pattern;
    if (!shape_.can_fire) return;
    lay_out_pattern();
    find_overlap();
    split_condition();
    shape_.numbers.assign(exprs_.size(), kNoPosition);
    number(rule_.replacement);
    mark_repeated();
    mark_dropped_flags();
  }

 private:
  void check_limits() const {
    std::size_t size = exprs_.size();
    for (const Expr& expr : exprs_) {
      size += expr.operands.size();
      if (expr.kind == ExprKind::Call && expr.operands.size() > runtime::kMaxOperands) {
        throw InputError(expr.span, fmt::format("a pass takes at most {} operands of an operation",
                                                runtime::kMaxOperands));
      }
    }
    if (size > kMostExpressions) throw InputError(rule_.span, "this rule is too large for a pass");
  }

  bool is_instruction(ExprId id) const {
    return exprs_[id].kind == ExprKind::Call && shape_.reads_input[id];
  }

  void lay_out_pattern() {
    shape_.places.assign(exprs_.size(), kNoPosition);
    shape_.exprs = {rule_.pattern};
    for (std::size_t at = 0; at < shape_.exprs.size(); ++at) {
      const ExprId id = shape_.exprs[at];
      const Expr& expr = exprs_[id];
      runtime::Position position{0, shape_.places[id], false, false, false, false};
      const bool is_first = !shape_.is_matched(id);
      if (is_first && shape_.reads_input[id]) shape_.places[id] = at;
      shape_.first_operands.push_back(kNoPosition);
      if (is_instruction(id)) {
        const bool needs_approx = rule_.is_approximate && computes_floats(rules_, expr.index);
        position.flags = expr.flags | (needs_approx ? runtime::kApproxFlag : 0);
        if (is_first) {
          shape_.first_operands.back() = shape_.exprs.size();
          shape_.exprs.insert(shape_.exprs.end(), expr.operands.begin(), expr.operands.end());
        }
      }
      shape_.positions.push_back(position);
    }
  }

  void find_overlap() {
    const std::vector<ExprId>& operands = exprs_[rule_.pattern].operands;
    const auto holds = [&](ExprId user, ExprId id) {
      return is_instruction(user) && std::ranges::count(exprs_[user].operands, id) > 0;
    };
    for (std::size_t i = 0; i < operands.size(); ++i) {
      for (std::size_t j = 0; j < operands.size(); ++j) {
        const ExprId a = operands[i];
        const ExprId b = operands[j];
        if (i == j) continue;
        if (a == b) shape_.overlap |= runtime::kSameOperand;
        if (holds(a, b)) shape_.overlap |= runtime::kOperandOfOther;
        if (is_instruction(a) &&
            std::ranges::any_of(exprs_[a].operands, [&](ExprId id) { return holds(b, id); })) {
          shape_.overlap |= runtime::kSharedOperand;
        }
      }
    }
  }

  void split_condition() {
    for (const ExprId part : conjuncts(rules_, rule_.body, rule_.condition)) {
      const Expr& expr = exprs_[part];
      if (expr.kind == ExprKind::OneUse && shape_.is_matched(expr.operands[0])) {
        shape_.positions[shape_.places[expr.operands[0]]].needs_one_use = true;
      } else {
        shape_.conditions.push_back(part);
      }
    }
  }

  // The root is about to go, so a replacement that names it gets a copy.
  bool is_reused(ExprId id) const { return shape_.is_matched(id) && id != rule_.pattern; }

  void number(ExprId id) {
    if (shape_.numbers[id] != kNoPosition) return;
    const Expr& expr = exprs_[id];
    if (is_reused(id)) {
      shape_.numbers[id] = shape_.places[id];
      shape_.positions[shape_.numbers[id]].drops_flags = is_instruction(id);
      return;
    }
    if (!expr.is_constant) {
      for (const ExprId operand : expr.operands) number(operand);
      if (expr.flags_from != kNoExpr) {
        shape_.positions[shape_.places[expr.flags_from]].keeps_flags = true;
      }
    }
    shape_.numbers[id] = shape_.positions.size() + shape_.builds.size();
    shape_.builds.push_back(id);
  }

  // Counts each path from the result, through reused instructions too.
  void mark_repeated() {
    std::vector<unsigned> paths(exprs_.size());
    paths[rule_.replacement] = 1;
    for (ExprId id = rule_.replacement + 1; id-- > 0;) {
      if (paths[id] == 0 || exprs_[id].is_constant) continue;
      if (paths[id] > 1 && is_reused(id)) {
        shape_.positions[shape_.places[id]].is_repeated = true;
      }
      for (const ExprId operand : exprs_[id].operands) {
        paths[operand] = std::min(paths[operand] + paths[id], 2U);
      }
    }
  }

  // Poison from an unwritten flag matters in a reused instruction, in all beneath one, and beneath
  // an operation that tests for poison. Anywhere else it only makes the pattern easier to refine.
  void mark_dropped_flags() {
    std::vector<bool> drops(exprs_.size());
    for (ExprId id = rule_.pattern + 1; id-- > 0;) {
      if (!shape_.is_matched(id) || !is_instruction(id)) continue;
      runtime::Position& position = shape_.positions[shape_.places[id]];
      position.drops_flags = position.drops_flags || drops[id];
      if (position.drops_flags || tests_for_poison(rules_.operations[exprs_[id].index])) {
        for (const ExprId operand : exprs_[id].operands) drops[operand] = true;
      }
    }
    // Any other position holds an input, whose flags the proof allowed for, or repeats one above.
    for (std::size_t at = 0; at < shape_.positions.size(); ++at) {
      if (shape_.first_operands[at] == kNoPosition) shape_.positions[at].keeps_flags = true;
    }
  }

  const RuleSet& rules_;
  const Rule& rule_;
  const std::vector<Expr>& exprs_;
  RuleShape& shape_;
};

}  // namespace

RuleShape::RuleShape(const RuleSet& rules, const Rule& rule) {
  ShapeBuilder(rules, rule, *this).build();
}

}  // namespace surefold
