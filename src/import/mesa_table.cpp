#include "import/mesa_table.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "import/json_source.hpp"
#include "import/mesa_guard.hpp"
#include "import/mesa_rule.hpp"
#include "lang/lexer.hpp"

namespace surefold {
namespace {

using nlohmann::json;

constexpr std::string_view kMainPass = "nir_opt_algebraic";

class TableReader {
 public:
  TableReader(const Source& source, Places places) : file_{source}, places_(places) {}

  syntax::File read(const json& table) {
    file_.items.push_back({syntax::Dialect{{"nir"}}});
    file_.items.push_back({syntax::Origin::Mesa});
    std::vector<syntax::Item> passes;
    for (const json& pass : table.at("passes")) {
      // Each pass runs to its own fixed point, since some undo others.
      const auto& name = pass.at("name").get_ref<const std::string&>();
      if (!is_name(name)) throw InputError(fmt::format("`{}` cannot name a pass", name));
      syntax::Block phase{.names = {{name == kMainPass ? "main" : name}}};
      phase.items.reserve(pass.at("rules").size());
      for (const json& rule : pass.at("rules")) phase.items.push_back({read_rule(rule)});
      passes.push_back({std::move(phase)});
    }
    for (const std::string& feature : features_)
      file_.items.push_back({syntax::Features{{{feature}}}});
    std::ranges::move(passes, std::back_inserter(file_.items));
    return std::move(file_);
  }

 private:
  Span place_of(const json& rule) {
    const SourceFile& source = *file_.source;
    if (places_ == Places::ScriptLines) {
      const unsigned last = source.position(source.text().size()).line;
      const std::string_view line = source.line(std::min(rule.at("line").get<unsigned>(), last));
      return {&source, static_cast<std::uint32_t>(line.data() - source.text().data())};
    }
    // The parser keeps no places, but the names come in the order of the text.
    const std::size_t found = source.text().find(rule.at("id").dump(), searched_);
    searched_ = found == std::string_view::npos ? source.text().size() : found + 1;
    return {&source, static_cast<std::uint32_t>(found == std::string_view::npos ? 0 : found)};
  }

  syntax::Rule read_rule(const json& entry) {
    syntax::Rule rule{{entry.at("id").get<std::string>(), place_of(entry)}};
    const json& search = entry.at("search");
    const json& replace = entry.at("replace");
    const auto condition = entry.value("condition", "true");
    try {
      translate_mesa_rule(search, replace, nir_, rule);
      if (condition != "true") rule.guard = mesa_guard(condition, rule.name.span, features_);
    } catch (const InputError& error) {
      rule.unsupported = error.diagnostics().front().message;
    } catch (const json::exception&) {
      rule.unsupported = "a part of the rule is no operation, variable or constant";
    }
    return rule;
  }

  syntax::File file_;
  Places places_;
  NirDefinitions nir_ = read_nir_definitions();
  std::set<std::string> features_;
  std::size_t searched_ = 0;
};

}  // namespace

syntax::File read_mesa_table(const json& table, const Source& source, Places places) {
  try {
    return TableReader(source, places).read(table);
  } catch (const json::exception& error) {
    throw InputError(
        fmt::format("`{}` is not a table of Mesa's rules: {}", source->path(), json_reason(error)),
        R"(a table is {"passes": [{"name": ..., "rules": [{"id": ..., "search": ..., "replace": ...}]}]})");
  }
}

}  // namespace surefold
