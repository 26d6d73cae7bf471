// JSON as reports and commands read and write it. No header includes this one.
#pragma once

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/json_source.hpp"

namespace surefold {

using Json = nlohmann::ordered_json;

inline constexpr int kJsonFormat = 1;

inline std::string json_text(const Json& json) {
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

// Hands the file's contents to `read`, and reports whatever that throws as bad input.
template <class Read>
void read_json_file(const std::string& path, std::string_view what, Read read) {
  const Source source = read_source(path);
  const Json json = parse_json<Json>(*source);
  try {
    if (!json.contains("format")) throw std::invalid_argument("it states no \"format\"");
    read(json);
  } catch (const std::exception& error) {
    throw InputError(fmt::format("`{}` is not {}: {}", path, what, json_reason(error)));
  }
}

// The one of `all` that `name_of` gives this name.
template <class All, class NameOf>
auto named(const Json& name, const All& all, NameOf name_of) {
  for (const auto candidate : all) {
    if (name.get<std::string>() == name_of(candidate)) return candidate;
  }
  throw std::invalid_argument(name.dump() + " has no meaning here");
}

}  // namespace surefold
