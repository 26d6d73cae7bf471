#include "prove/fingerprint.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "support/digest.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

// Writes a rule out with its expressions and type slots numbered as they are first met.
class CanonicalText {
 public:
  CanonicalText(const RuleSet& rules, const Rule& rule) : rules_(rules), body_(rule.body) {
    text = rules.dialect + (rule.is_approximate ? " approx" : "");
    for (const ExprId root : {rule.pattern, rule.replacement, rule.condition}) {
      text += ';';
      if (root != kNoExpr) write(root);
    }
  }

  std::string text;

 private:
  // Writes the number of something met before, and says whether it is new.
  bool is_new(char kind, std::size_t id) {
    const auto [entry, inserted] = numbers_.try_emplace({kind, id}, numbers_.size());
    text += fmt::format(" {}{}", kind, entry->second);
    return inserted;
  }

  void write(TypeRef type) {
    const ElementSlot& slot = body_.element_slots[type.element];
    if (is_new('t', type.element) && !slot.any_integer) {
      for (const Type listed : slot.listed) text += ":" + type_name(listed);
    }
    for (const unsigned lanes : body_.lane_slots[type.lanes].listed)
      text += fmt::format("x{}", lanes);
  }

  std::string head(const Expr& expr) const {
    switch (expr.kind) {
      case ExprKind::Input: return body_.inputs[expr.index].is_constant ? "#" : "input";
      case ExprKind::Literal:
        return fmt::format("{}{}{}", expr.literal.is_float ? "float" : "",
                           expr.literal.negative ? "-" : "", expr.literal.magnitude);
      case ExprKind::Call: return rules_.operations[expr.index].name;
      case ExprKind::Width: return "width";
      case ExprKind::LaneCount: return "lanes";
      case ExprKind::Vector: return "vector";
      case ExprKind::Demanded: return "demanded";
      default: return "predicate";
    }
  }

  void write(ExprId id) {
    if (!is_new('e', id)) return;
    const Expr& expr = body_.exprs[id];
    text += "(" + head(expr);
    std::vector<std::string> flags = rules_.names_of(expr.flags);
    std::ranges::sort(flags);
    for (const std::string& flag : flags) text += "," + flag;
    write(expr.type);
    if (expr.kind == ExprKind::Width || expr.kind == ExprKind::LaneCount) write(expr.measured);
    if (expr.flags_from != kNoExpr) write(expr.flags_from);
    for (const ExprId operand : expr.operands) write(operand);
    text += ')';
  }

  const RuleSet& rules_;
  const Body& body_;
  std::map<std::pair<char, std::size_t>, std::size_t> numbers_;
};

}  // namespace

std::string fingerprint(const RuleSet& rules, const Rule& rule) {
  // A rule that could not be read has no content but the reason.
  const std::string text =
      rule.unsupported.empty() ? CanonicalText(rules, rule).text : rule.unsupported;
  return fmt::format("{:032x}", digest(text));
}

}  // namespace surefold
