#include "import/convert.hpp"

#include "import/read.hpp"
#include "lang/layout.hpp"
#include "lang/loops.hpp"

namespace surefold {
namespace {

// What is left no longer lines up with the file's text, so it loses its comments.
void keep_wanted(std::vector<syntax::Item>& items, const LoadOptions& options) {
  for (syntax::Item& item : items) {
    item.span = {};
    if (auto* block = std::get_if<syntax::Block>(&item.content)) keep_wanted(block->items, options);
  }
  std::erase_if(items, [&](const syntax::Item& item) {
    if (const auto* rule = std::get_if<syntax::Rule>(&item.content))
      return !options.picks(rule->name.text);
    if (const auto* block = std::get_if<syntax::Block>(&item.content)) return block->items.empty();
    return !options.widths.empty() && std::holds_alternative<syntax::Widths>(item.content);
  });
}

}  // namespace

std::string as_rule_text(const std::string& path, const LoadOptions& options) {
  std::vector<Diagnostic> errors;
  syntax::File file = read_rule_file(path, errors);
  if (!errors.empty()) throw InputError(std::move(errors));
  if (!options.only.empty()) expand_loops(file.items);
  if (!options.only.empty() || !options.widths.empty()) keep_wanted(file.items, options);
  const int settings_start = file.setting<syntax::FormatVersion>() != nullptr ? 1 : 0;
  if (!options.widths.empty())
    file.items.insert(file.items.begin() + settings_start, {syntax::Widths{options.widths}});
  if (!options.dialect.empty() && file.setting<syntax::Dialect>() == nullptr) {
    file.items.insert(file.items.begin() + settings_start, {syntax::Dialect{{options.dialect}}});
  }
  return lay_out(file);
}

}  // namespace surefold
