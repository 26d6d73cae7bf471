#include "import/profile.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "import/read.hpp"
#include "lang/expression_parser.hpp"
#include "support/files.hpp"
#include "support/json_source.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr unsigned kMostFiles = 64;
constexpr std::size_t kMostShapes = 1'000'000;
constexpr unsigned kHighestCost = 1'000'000;

fs::path targets_folder() { return fs::path(shipped_rules_folder()) / "targets"; }

fs::path find_profile(const std::string& name, const fs::path& folder) {
  const std::vector<std::string> shipped = shipped_targets();
  if (std::ranges::binary_search(shipped, name)) return targets_folder() / (name + ".json");
  std::error_code ignored;
  if (fs::exists(folder / name, ignored) || has_extension(name, ".json")) return folder / name;
  const std::string hint = did_you_mean(name, shipped);
  throw InputError(
      fmt::format("unknown target `{}`", name),
      hint.empty() ? fmt::format("the targets are {}", fmt::join(shipped, ", ")) : hint);
}

// What a profile and those that it extends have come to so far.
struct Totals {
  unsigned files = 0;
  std::size_t shapes = 0;
};

class ProfileReader {
 public:
  ProfileReader(const fs::path& path, Profile& profile, Totals& totals)
      : source_(read_source(path)), profile_(profile), totals_(totals) {}

  void read() {
    const json root = parse_json<json>(*source_);
    try {
      check_keys(
          root, {"format", "description", "extends", "features", "rules", "types", "masks", "ops"});
      for (const std::string& base : strings(root, "extends")) {
        if (++totals_.files > kMostFiles) {
          fail(base,
               fmt::format("this profile extends itself, or more than {} others", kMostFiles));
        }
        ProfileReader(find_profile(base, fs::path(source_->path()).parent_path()), profile_,
                      totals_)
            .read();
      }
      for (const std::string& feature : strings(root, "features"))
        profile_.features.push_back(feature);
      for (const std::string& file : strings(root, "rules")) {
        profile_.rule_files.push_back(
            find_import({file, place_in_json(*source_, file)}, source_->path()));
      }
      for (const std::string& name : strings(root, "types")) {
        for (const Type type : types_named(name)) profile_.types.push_back(type);
      }
      if (root.contains("masks")) read_masks(root["masks"]);
      if (!root.at("ops").is_array()) fail("ops", "`ops` is a list");
      for (const json& entry : root["ops"]) read_entry(entry);
    } catch (const json::exception& error) {
      throw InputError(
          fmt::format("`{}` is not a target profile: {}", source_->path(), json_reason(error)));
    }
  }

 private:
  [[noreturn]] void fail(const std::string& subject, std::string message,
                         std::string hint = {}) const {
    throw InputError(place_in_json(*source_, subject), std::move(message), std::move(hint));
  }

  void check_keys(const json& object, const std::vector<std::string>& known) const {
    for (const auto& [key, value] : object.get_ref<const json::object_t&>()) {
      if (std::ranges::count(known, key) != 0) continue;
      fail(key, fmt::format("unknown key `{}`", key),
           fmt::format("the keys here are {}", fmt::join(known, ", ")));
    }
  }

  // One string or a list of them.
  static std::vector<std::string> strings(const json& object, const char* key) {
    if (!object.contains(key)) return {};
    return object[key].is_string() ? std::vector{object[key].get<std::string>()}
                                   : object[key].get<std::vector<std::string>>();
  }

  std::vector<Type> types_named(const std::string& name) const {
    std::vector<Type> types;
    if (name == "bits") types.push_back(Type::boolean());
    for (unsigned width = 8; width <= 64; width *= 2) {
      if (name == "int" || name == "bits") types.push_back(Type::integer(width));
      if (name == "float" && width != 8) types.push_back(Type::floating(width));
    }
    if (const std::optional<Type> type = parse_type(name)) types.push_back(*type);
    if (types.empty()) fail(name, fmt::format("unknown type `{}`", name));
    return types;
  }

  void read_masks(const json& masks) {
    check_keys(masks, {"full_lanes"});
    profile_.mask_bits = masks.at("full_lanes").get<unsigned>();
    if (profile_.mask_bits != 64 && profile_.mask_bits != 128 && profile_.mask_bits != 256) {
      fail("full_lanes", "a vector of masks has 64, 128 or 256 bits");
    }
    Profile::Entry widening{.operation = "sext", .cost = 0, .source = source_};
    for (unsigned width = 8; width <= 64 && width < profile_.mask_bits; width *= 2) {
      const unsigned lanes = profile_.mask_bits / width;
      widening.shapes.push_back(
          {Type::integer(width).with_lanes(lanes), {Type::boolean().with_lanes(lanes)}});
    }
    profile_.entries.push_back(std::move(widening));
  }

  syntax::Expr expression(const std::string& text) const {
    try {
      const SourceFile source("", text);
      return ExpressionParser(source).whole_expression();
    } catch (const InputError& error) {
      fail(text, error.diagnostics().front().message);
    }
  }

  // `i32`, `int`, or `i64(i32)` with the first operands' types.
  void add_shapes(const std::string& text, std::vector<Profile::Shape>& shapes) const {
    const syntax::Expr written = expression(text);
    std::vector<Type> operands;
    for (const syntax::Expr& operand : written.operands) {
      const std::optional<Type> type = parse_type(operand.text);
      if (!type) fail(text, fmt::format("unknown type `{}`", operand.text));
      operands.push_back(*type);
    }
    for (const Type type : types_named(written.text)) shapes.push_back({type, operands});
  }

  FeatureTest feature_test(const syntax::Expr& written, const std::string& text) const {
    if (written.form == syntax::Form::Name) return {FeatureTest::Kind::Feature, written.text};
    if (written.written_as == nullptr || !written.written_as->takes_only_bool) {
      fail(text, "`when` takes features with `!`, `&&` and `||`");
    }
    const std::string_view spelling = written.written_as->spelling;
    FeatureTest test{spelling == "!"    ? FeatureTest::Kind::Not
                     : spelling == "&&" ? FeatureTest::Kind::And
                                        : FeatureTest::Kind::Or};
    for (const syntax::Expr& operand : written.operands)
      test.operands.push_back(feature_test(operand, text));
    return test;
  }

  void read_entry(const json& written) {
    check_keys(written, {"op", "types", "cost", "when"});
    if (!written.contains("op")) fail("ops", "each entry of `ops` has an `op`");
    Profile::Entry entry{.source = source_};
    for (const std::string& text : strings(written, "types")) add_shapes(text, entry.shapes);
    if (written.contains("types") && entry.shapes.empty()) return;
    if (written.contains("cost")) {
      if (!written["cost"].is_number_unsigned() ||
          written["cost"].get<std::uint64_t>() > kHighestCost) {
        fail("cost", fmt::format("a cost is a whole number from 0 to {}", kHighestCost));
      }
      entry.cost = written["cost"].get<unsigned>();
    }
    std::size_t when_length = 0;
    for (const std::string& text : strings(written, "when")) {
      when_length += text.size();
      entry.when.operands.push_back(feature_test(expression(text), text));
    }
    for (const std::string& name : strings(written, "op")) {
      // Each operation gets a copy of the entry.
      if ((totals_.shapes += 1 + entry.shapes.size() + when_length) > kMostShapes)
        fail(name, fmt::format("a profile lists at most {} instructions", kMostShapes));
      entry.operation = name;
      profile_.entries.push_back(entry);
    }
  }

  Source source_;
  Profile& profile_;
  Totals& totals_;
};

}  // namespace

Profile load_profile(const std::string& name_or_path) {
  const fs::path path = find_profile(name_or_path, {});
  Profile profile{path.stem()};
  Totals totals;
  ProfileReader(path, profile, totals).read();
  return profile;
}

std::vector<std::string> shipped_targets() {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(targets_folder())) {
    if (has_extension(entry.path(), ".json")) names.push_back(entry.path().stem());
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace surefold
