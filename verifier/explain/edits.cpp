#include "explain/edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "explain/workbench.hpp"
#include "lang/printer.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

using syntax::Form;

const std::vector<std::vector<std::string>> kKindred = {
    {"ushr", "ishr"},
    {"udiv", "idiv"},
    {"umod", "irem", "imod"},
    {"zext", "sext"},
    {"u2u", "i2i"},
    {"ult", "ilt", "ule", "uge"},
    {"ilt", "ile", "ige"},
    {"uge", "ige", "ugt"},
    {"ige", "igt"},
    {"ugt", "igt"},
    {"ule", "ile"},
    {"umin", "imin", "umax"},
    {"imax", "umax", "imin"},
    {"ubfe", "ibfe"},
    {"umul_high", "imul_high"},
    {"ufind_msb", "ifind_msb"},
    {"clz", "ctz"},
    {"uadd_sat", "iadd_sat"},
    {"usub_sat", "isub_sat"},
    {"ubitfield_extract", "ibitfield_extract"},
    {"iand", "ior", "ixor"},
    {"iadd", "isub"},
    {"ieq", "ine"},
    {"ineg", "inot"},
    {"iandnot", "iornot"},
    {"urol", "uror"},
    {"fmin", "fmax"},
    {"feq", "fne"},
};

void collect(syntax::Expr& expr, std::vector<syntax::Expr*>& all) {
  all.push_back(&expr);
  for (syntax::Expr& operand : expr.operands) collect(operand, all);
}

std::vector<syntax::Expr*> parts_of(syntax::Expr& root) {
  std::vector<syntax::Expr*> all;
  collect(root, all);
  return all;
}

std::vector<std::string> near_literals(const syntax::Expr& number) {
  if (number.literal.is_float)
    return {number.literal.negative ? number.text.substr(1) : "-" + number.text};
  const auto magnitude = static_cast<std::int64_t>(low_half(number.literal.magnitude) & ones(62));
  const std::int64_t value = number.literal.negative ? -magnitude : magnitude;
  std::vector<std::string> texts;
  for (const std::int64_t other : std::initializer_list<std::int64_t>{
           value - 1, value + 1, -value, value * 2, value / 2, 0, 1, -1}) {
    const std::string text =
        number.text.starts_with("0x") && other > 0 ? hexadecimal(other) : std::to_string(other);
    if (other != value && std::ranges::count(texts, text) == 0) texts.push_back(text);
  }
  return texts;
}

class Editor {
 public:
  explicit Editor(syntax::Rule rule)
      : rule_(std::move(rule)), parts_(parts_of(rule_.replacement)) {}

  std::vector<Edit> all() {
    drop_flags();
    for (std::size_t index = 0; index < parts_.size(); ++index) {
      const syntax::Expr& part = *parts_[index];
      for (std::size_t i = 0; part.form == Form::Call && i + 1 < part.operands.size(); ++i) {
        edit(index, [&](syntax::Expr& call) { std::swap(call.operands[i], call.operands[i + 1]); });
      }
      if (part.form == Form::Call) rename(index);
      if (part.form != Form::Number) continue;
      for (const std::string& text : near_literals(part)) {
        edit(index, [&](syntax::Expr& number) { number.text = text; });
      }
    }
    return std::move(edits_);
  }

 private:
  void edit(std::size_t index, const std::function<void(syntax::Expr&)>& change) {
    syntax::Rule edited = rule_;
    syntax::Expr& part = *parts_of(edited.replacement)[index];
    change(part);
    std::string what = fmt::format("write `{}` for `{}`", to_text(part), to_text(*parts_[index]));
    edits_.push_back({Repair::Kind::Replacement, std::move(what), std::move(edited)});
  }

  void rename(std::size_t index) {
    const std::string& name = parts_[index]->text;
    for (const std::vector<std::string>& group : kKindred) {
      for (const std::string& other : group) {
        if (other == name || std::ranges::count(group, name) == 0) continue;
        edit(index, [&](syntax::Expr& call) {
          call.text = other;
          call.written_as = syntax::operator_of(other);
        });
      }
    }
  }

  void drop_flags() {
    syntax::Rule without_any = rule_;
    const std::vector<syntax::Expr*> stripped = parts_of(without_any.replacement);
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      for (const std::string& flag : parts_[i]->flags) {
        syntax::Rule without = rule_;
        std::erase(parts_of(without.replacement)[i]->flags, flag);
        edits_.push_back({Repair::Kind::Flags,
                          fmt::format("drop `{}` from `{}`", flag, parts_[i]->text), without});
      }
      stripped[i]->flags.clear();
      stripped[i]->flags_from.clear();
    }
    if (edits_.size() != 1 && to_text(without_any) != to_text(rule_)) {
      edits_.push_back({Repair::Kind::Flags, "drop the replacement's flags", without_any});
    }
  }

  syntax::Rule rule_;
  std::vector<syntax::Expr*> parts_;
  std::vector<Edit> edits_;
};

void split_conjunction(const syntax::Expr& expr, std::vector<syntax::Expr>& parts) {
  if (!is_operator(expr, "&&")) return parts.push_back(expr);
  for (const syntax::Expr& operand : expr.operands) split_conjunction(operand, parts);
}

// These say when a rule pays, and are never what makes it right.
bool is_about_uses(syntax::Expr part) {
  return std::ranges::any_of(parts_of(part), [](const syntax::Expr* expr) {
    return expr->form == Form::Call &&
           (expr->text.find("use") != std::string::npos ||
            expr->text.find("const") != std::string::npos || expr->text == "made_by");
  });
}

}  // namespace

std::vector<Edit> edits_of(const syntax::Rule& rule) { return Editor(rule).all(); }

syntax::Rule restricted(syntax::Rule rule, const std::string& name, std::span<const Type> types) {
  std::vector<syntax::Name> choices;
  for (const Type type : types) choices.push_back({type_name(type)});
  for (syntax::Expr* part : parts_of(rule.pattern)) {
    if (part->form != Form::Name || part->text != name) continue;
    const auto variable = std::ranges::find(rule.type_variables, part->type,
                                            [](const auto& each) { return each.name.text; });
    if (variable != rule.type_variables.end()) {
      variable->choices = choices;
    } else if (choices.size() == 1) {
      part->type = choices[0].text;
    } else {
      part->type = rule.type_variables.empty() ? "T" : "Held";
      rule.type_variables.push_back({{part->type}, choices});
    }
    break;
  }
  return rule;
}

std::vector<Edit> loosenings_of(const syntax::Rule& rule) {
  std::vector<syntax::Expr> parts;
  if (rule.condition) split_conjunction(*rule.condition, parts);
  std::vector<Edit> edits;
  for (const syntax::Expr& dropped : parts) {
    if (is_about_uses(dropped)) continue;
    Edit& edit = edits.emplace_back(Edit{Repair::Kind::WeakerCondition, to_text(dropped), rule});
    edit.rule.condition.reset();
    for (const syntax::Expr& part : parts) {
      if (&part != &dropped) syntax::conjoin(edit.rule.condition, part);
    }
  }
  return edits;
}

}  // namespace surefold
