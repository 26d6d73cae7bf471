#include "fuzz/small_dialect.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "import/read.hpp"
#include "lang/elaborate.hpp"
#include "lang/loops.hpp"
#include "support/files.hpp"

namespace surefold {
namespace {

const std::vector<std::string> kDialects = {"core", "llvm", "nir", "spirv"};

struct Dialect {
  std::vector<Source> sources;
  std::map<std::string, syntax::Definition> definitions;
};

const Dialect& dialect_named(const std::string& name) {
  static std::map<std::string, Dialect> dialects;
  Dialect& dialect = dialects[name];
  if (!dialect.sources.empty()) return dialect;
  std::vector<Diagnostic> errors;
  for (const std::string& path : rule_files(shipped_rules_folder() + "/ops/" + name)) {
    syntax::File file = read_rule_file(path, errors);
    expand_loops(file.items);
    dialect.sources.push_back(file.source);
    for (const syntax::Item& item : file.items) {
      if (const auto* definition = std::get_if<syntax::Definition>(&item.content))
        dialect.definitions.emplace(definition->name.text, *definition);
    }
  }
  return dialect;
}

// Copies the definitions that are mentioned, and those that they mention.
class Needs {
 public:
  explicit Needs(const std::string& dialect)
      : dialects_{&dialect_named("core"), dialect == "core" ? nullptr : &dialect_named(dialect)} {
    add("insertelement");
  }

  void add(const std::vector<syntax::Item>& items) {
    for (const syntax::Item& item : items) {
      if (const auto* block = std::get_if<syntax::Block>(&item.content)) add(block->items);
      if (const auto* definition = std::get_if<syntax::Definition>(&item.content)) add(*definition);
      if (const auto* rule = std::get_if<syntax::Rule>(&item.content)) {
        add(rule->pattern);
        add(rule->replacement);
        if (rule->condition) add(*rule->condition);
        if (rule->guard) add(*rule->guard);
      }
    }
  }

  std::array<syntax::File, 2> files;  // core's, then the dialect's

 private:
  void add(const syntax::Definition& definition) {
    add(definition.body);
    if (definition.requirement) add(*definition.requirement);
    for (const syntax::Edge& edge : definition.edges) {
      if (edge.condition) add(*edge.condition);
      if (edge.alternative) add(*edge.alternative);
    }
  }

  void add(const syntax::Expr& expr) {
    add(expr.text);
    add(expr.text.substr(expr.text.find('.') + 1));                          // `core.ishl`
    add(expr.text.substr(0, expr.text.find_last_not_of("0123456789") + 1));  // `u2u16`
    for (const syntax::Expr& operand : expr.operands) add(operand);
  }

  void add(const std::string& name) {
    if (!names_.insert(name).second) return;
    for (std::size_t i = 0; i < files.size() && dialects_[i] != nullptr; ++i) {
      const auto found = dialects_[i]->definitions.find(name);
      if (found == dialects_[i]->definitions.end()) continue;
      files[i].items.push_back({found->second});
      add(found->second);
    }
  }

  std::array<const Dialect*, 2> dialects_;
  std::set<std::string> names_;
};

}  // namespace

std::optional<RuleSet> elaborate_over_small_dialect(const syntax::File& file) {
  const auto* named = file.setting<syntax::Dialect>();
  const std::string dialect = named != nullptr ? named->name.text : "core";
  if (std::ranges::count(kDialects, dialect) == 0) return std::nullopt;
  Needs needs(dialect);
  needs.add(file.items);
  std::vector<Diagnostic> errors;
  RuleSet rules = elaborate({.dialect = dialect,
                             .known_dialects = kDialects,
                             .widths = {8, 32},
                             .is_untyped = dialect == "nir",
                             .parts = {{&needs.files[0], Layer::Core},
                                       {&needs.files[1], Layer::Dialect},
                                       {&file, Layer::User}},
                             .is_wanted = [](const std::string&) { return true; },
                             .keeps_syntax = true},
                            errors);
  if (!errors.empty()) return std::nullopt;
  return rules;
}

}  // namespace surefold
