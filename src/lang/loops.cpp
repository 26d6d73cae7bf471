#include "lang/loops.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace surefold {
namespace {

using syntax::Block;
using syntax::Form;
using syntax::Item;

constexpr std::size_t kMostCopiedParts = 1'000'000;
constexpr std::size_t kBytesOfAPart = 32;  // a longer name counts as several

void check_copied(std::size_t parts, const Block& loop) {
  if (parts <= kMostCopiedParts) return;
  throw InputError(loop.names.front().span,
                   fmt::format("`for` blocks expand to more than {} parts", kMostCopiedParts));
}

// Refuses loops inside loops that make too many items, before any is made.
std::size_t count_items(const std::vector<Item>& items) {
  std::size_t count = items.size();
  for (const Item& item : items) {
    const auto* block = std::get_if<Block>(&item.content);
    if (block == nullptr) continue;
    const std::size_t inside =
        count_items(block->items) * std::max<std::size_t>(1, block->rows.size());
    if (block->kind == Block::Kind::For) check_copied(inside, *block);
    count += inside;
  }
  return count;
}

// Puts one row's values in place of a block's names.
class Substitution {
 public:
  Substitution(const Block& loop, std::span<const syntax::Expr> row, std::size_t& copied)
      : loop_(loop), row_(row), copied_(copied) {}

  void operator()(Item& item) {
    count();
    std::visit(*this, item.content);
  }

  void operator()(Block& block) {
    if (block.kind == Block::Kind::Phase) each(block.names);
    for (const syntax::Name& name : block.names) count(name.text);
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
    for (syntax::Parameter& parameter : definition.parameters) {
      count(parameter.name.text);
      (*this)(parameter.type);
    }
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
    count_bytes(rule.name.text.size() + rule.unsupported.size());
    each(rule.type_variables);
    (*this)(rule.pattern);
    (*this)(rule.replacement);
    (*this)(rule.condition);
    (*this)(rule.guard);
  }

  void operator()(syntax::TypeVariable& variable) {
    count_bytes(variable.name.text.size());
    each(variable.choices);
  }

  void operator()(syntax::Name& name) {
    rename_parts(name.text);
    count(name.text);
  }

  void operator()(std::optional<syntax::Expr>& expr) {
    if (expr) (*this)(*expr);
  }

  void operator()(syntax::Expr& expr) {
    substitute(expr);
    syntax::check_nesting(expr);
  }

  // Imports and settings hold no names.
  template <class Other>
  void operator()(Other& /*other*/) {}

 private:
  template <class Part>
  void each(std::vector<Part>& parts) {
    for (Part& part : parts) (*this)(part);
  }

  void substitute(syntax::Expr& expr) {
    count_own(expr);
    for (syntax::Expr& operand : expr.operands) substitute(operand);
    rename_parts(expr.type);
    for (std::string& flag : expr.flags) rename(flag);
    if (expr.form == Form::Call && expr.written_as == nullptr) rename(expr.text);
    const syntax::Expr* value = expr.form == Form::Name ? find(expr.text) : nullptr;
    if (value == nullptr) return;
    if (value->form == Form::Name && value->type.empty() && !value->is_constant) {
      expr.text = value->text;
      count_bytes(expr.text.size());
    } else {
      count_all(*value);
      std::string type = std::move(expr.type);
      expr = *value;
      if (!type.empty()) expr.type = std::move(type);
    }
  }

  void count_bytes(std::size_t bytes) { check_copied(copied_ += bytes / kBytesOfAPart, loop_); }
  void count(std::string_view text = {}) { count_bytes(kBytesOfAPart + text.size()); }

  void count_own(const syntax::Expr& expr) {
    count_bytes(kBytesOfAPart + expr.text.size() + expr.type.size() + expr.flags_from.size());
    for (const std::string& flag : expr.flags) count(flag);
  }

  void count_all(const syntax::Expr& expr) {
    count_own(expr);
    for (const syntax::Expr& operand : expr.operands) count_all(operand);
  }

  const syntax::Expr* find(std::string_view name) const {
    for (std::size_t i = 0; i < loop_.names.size(); ++i) {
      if (loop_.names[i].text == name) return &row_[i];
    }
    return nullptr;
  }

  void rename(std::string& name) {
    const syntax::Expr* value = find(name);
    if (value == nullptr) return;
    if (value->form != Form::Name) {
      throw InputError(value->span, fmt::format("`{}` is used as a name, which this is not", name));
    }
    name = value->text;
    count_bytes(name.size());
  }

  // A type such as `V.lane` has two parts.
  void rename_parts(std::string& name) {
    const std::size_t dot = name.find('.');
    if (dot == std::string::npos) return rename(name);
    std::string shape = name.substr(0, dot);
    std::string element = name.substr(dot + 1);
    rename(shape);
    rename(element);
    name = shape + "." + element;
  }

  const Block& loop_;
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
  // After an error, nothing is left to read on in.
  std::vector<Item> written = std::exchange(items, {});
  count_items(written);
  std::vector<Item> expanded;
  expanded.reserve(written.size());
  std::size_t copied = 0;
  for (Item& item : written) expand_into(expanded, std::move(item), copied);
  items = std::move(expanded);
}

}  // namespace surefold
