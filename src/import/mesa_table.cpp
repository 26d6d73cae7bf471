#include "import/mesa_table.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "import/mesa_guard.hpp"
#include "import/mesa_rule.hpp"
#include "lang/lexer.hpp"
#include "support/json_source.hpp"

namespace surefold {
namespace {

using nlohmann::json;

constexpr std::string_view kMainPass = "nir_opt_algebraic";

class TableReader {
 public:
  TableReader(const Source& source, Places places)
      : file_{source}, places_(places), last_place_{source.get()} {}

  Span last_place() const { return last_place_; }

  syntax::File read(const json& table) {
    file_.items.push_back({syntax::Dialect{{"nir"}}});
    file_.items.push_back({syntax::Origin::Mesa});
    std::vector<syntax::Item> passes;
    for (const json& pass : table.at("passes")) {
      // Each pass runs to its own fixed point, since some undo others.
      const auto& name = pass.at("name").get_ref<const std::string&>();
      if (!is_name(name))
        throw InputError(place_in_json(*file_.source, name),
                         fmt::format("`{}` cannot name a pass", name));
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
      return last_place_ = span_of(source, source.line(rule.at("line").get<unsigned>(), 0));
    }
    // The rules come in the order of the text.
    if (has_run_out_) return last_place_;
    last_place_ = place_in_json(source, "id", last_place_.offset + last_place_.length);
    has_run_out_ = last_place_.length == 0;
    return last_place_;
  }

  syntax::Rule read_rule(const json& entry) {
    const Span place = place_of(entry);
    syntax::Rule rule{{entry.at("id").get<std::string>(), place}};
    const json& search = entry.at("search");
    const json& replace = entry.at("replace");
    const auto condition = entry.value("condition", "true");
    try {
      translate_mesa_rule(search, replace, rule);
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
  Span last_place_;
  bool has_run_out_ = false;  // of `"id"` in the text

  std::set<std::string> features_;
};

}  // namespace

syntax::File read_mesa_table(const json& table, const Source& source, Places places) {
  TableReader reader(source, places);
  try {
    return reader.read(table);
  } catch (const json::exception& error) {
    throw InputError(
        reader.last_place(),
        fmt::format("this is not a table of Mesa's rules: {}", json_reason(error)),
        R"(a table is {"passes": [{"name": ..., "rules": [{"id": ..., "search": ..., "replace": ...}]}]})");
  }
}

}  // namespace surefold
