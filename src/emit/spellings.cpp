#include "emit/spellings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>

#include "support/files.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

void read_spellings(const std::string& path, std::vector<Spelling>& all) {
  const auto file = nlohmann::json::parse(read_source(path)->text());
  const Spelling::Machine machine{file.at("macro"), file.value("header", ""),
                                  file.value("vector", "")};
  for (const nlohmann::json& entry : file.at("ops")) {
    Spelling& spelling = all.emplace_back(
        Spelling{entry.at("op"), {}, entry.at("c"), entry.value("feature", ""), machine});
    for (const std::string& name : entry.value("types", std::vector<std::string>())) {
      const std::optional<Type> type = parse_type(name);
      if (!type) throw InputError(fmt::format("{}: `{}` is not a type", path, name));
      spelling.types.push_back(*type);
    }
  }
}

}  // namespace

Spellings::Spellings() {
  const std::filesystem::directory_iterator folder(shipped_rules_folder() + "/spellings");
  for (const std::filesystem::path& path : std::set<std::filesystem::path>(folder, {})) {
    try {
      if (has_extension(path, ".json")) read_spellings(path, all_);
    } catch (const nlohmann::json::exception& error) {
      throw InputError(fmt::format("{}: {}", path.string(), error.what()));
    }
  }
}

const Spelling* Spellings::find(std::string_view op, Type result,
                                std::span<const Type> operands) const {
  const auto is_present = [&](Type type) {
    return type == result || std::ranges::count(operands, type) > 0;
  };
  const auto found = std::ranges::find_if(all_, [&](const Spelling& spelling) {
    return spelling.op == op &&
           (spelling.types.empty() || std::ranges::any_of(spelling.types, is_present));
  });
  return found == all_.end() ? nullptr : &*found;
}

}  // namespace surefold
