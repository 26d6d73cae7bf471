#include "lang/loops.hpp"

#include <fmt/core.h>

#include <utility>

namespace surefold {
namespace {

using syntax::Block;
using syntax::Form;
using syntax::Item;

constexpr std::size_t kMostCopiedParts = 1'000'000;

// Puts one row's values in place of a block's names.
class Substitution {
 public:
  Substitution(const Block& loop, std::span<const syntax::Expr> row, std::size_t& copied)
      : names_(loop.names), row_(row), copied_(copied) {}

  void operator()(Item& item) {
    count();
    std::visit(*this, item.content);
  }

  void operator()(Block& block) {
    if (block.kind == Block::Kind::Phase) each(block.names);
    (*this)(block.guard);
    for (std::vector<syntax::Expr>& row : block.rows) each(row);
    each(block.items);
  }

  void operator()(syntax::Features& features) {
    each(features.names);
    each(features.implied);
  }

  void operator()(syntax::Definition& definition) {
    rename(definition.name.text);
    each(definition.type_variables);
    for (syntax::Parameter& parameter : definition.parameters) (*this)(parameter.type);
    (*this)(definition.result);
    (*this)(definition.requirement);
    (*this)(definition.body);
    for (syntax::Edge& edge : definition.edges) {
      (*this)(edge.flag);
      (*this)(edge.alternative);
      (*this)(edge.condition);
    }
  }

  void operator()(syntax::Rule& rule) {
    rule.name.text += "." + row_.front().text;
    each(rule.type_variables);
    (*this)(rule.pattern);
    (*this)(rule.replacement);
    (*this)(rule.condition);
    (*this)(rule.guard);
  }

  void operator()(syntax::TypeVariable& variable) { each(variable.choices); }
  void operator()(syntax::Name& name) { rename_parts(name.text); }
  void operator()(std::optional<syntax::Expr>& expr) {
    if (expr) (*this)(*expr);
  }

  void operator()(syntax::Expr& expr) {
    count();
    each(expr.operands);
    rename_parts(expr.type);
    for (std::string& flag : expr.flags) rename(flag);
    if (expr.form == Form::Call && expr.written_as == nullptr) rename(expr.text);
    const syntax::Expr* value = expr.form == Form::Name ? find(expr.text) : nullptr;
    if (value == nullptr) return;
    if (value->form == Form::Name && value->type.empty() && !value->is_constant) {
      expr.text = value->text;
    } else {
      count_all(*value);
      std::string type = std::move(expr.type);
      expr = *value;
      if (!type.empty()) expr.type = std::move(type);
    }
  }

  // Imports and settings hold no names.
  template <class Other>
  void operator()(Other& /*other*/) {}

 private:
  template <class Part>
  void each(std::vector<Part>& parts) {
    for (Part& part : parts) (*this)(part);
  }

  void count() {
    if (++copied_ > kMostCopiedParts) {
      throw InputError(names_.front().span,
                       fmt::format("`for` blocks expand to more than {} parts", kMostCopiedParts));
    }
  }

  void count_all(const syntax::Expr& expr) {
    count();
    for (const syntax::Expr& operand : expr.operands) count_all(operand);
  }

  const syntax::Expr* find(std::string_view name) const {
    for (std::size_t i = 0; i < names_.size(); ++i) {
      if (names_[i].text == name) return &row_[i];
    }
    return nullptr;
  }

  void rename(std::string& name) const {
    const syntax::Expr* value = find(name);
    if (value == nullptr) return;
    if (value->form != Form::Name) {
      throw InputError(value->span, fmt::format("`{}` is used as a name, which this is not", name));
    }
    name = value->text;
  }

  // A type such as `V.lane` has two parts.
  void rename_parts(std::string& name) const {
    const std::size_t dot = name.find('.');
    if (dot == std::string::npos) return rename(name);
    std::string shape = name.substr(0, dot);
    std::string element = name.substr(dot + 1);
    rename(shape);
    rename(element);
    name = shape + "." + element;
  }

  std::span<const syntax::Name> names_;
  std::span<const syntax::Expr> row_;
  std::size_t& copied_;
};

void expand_into(std::vector<Item>& expanded, Item item, std::size_t& copied) {
  auto* block = std::get_if<Block>(&item.content);
  if (block != nullptr && block->kind == Block::Kind::For) {
    for (const std::vector<syntax::Expr>& row : block->rows) {
      for (Item inner : block->items) {
        Substitution(*block, row, copied)(inner);
        expand_into(expanded, std::move(inner), copied);
      }
    }
    return;
  }
  if (block != nullptr) {
    for (Item& inner : std::exchange(block->items, {})) {
      expand_into(block->items, std::move(inner), copied);
    }
  }
  expanded.push_back(std::move(item));
}

}  // namespace

void expand_loops(std::vector<Item>& items) {
  std::size_t copied = 0;
  for (Item& item : std::exchange(items, {})) expand_into(items, std::move(item), copied);
}

}  // namespace surefold
