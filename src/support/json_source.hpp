// Reading JSON. The library's value type is a parameter, so that only its users include it.
#pragma once

#include <exception>
#include <string_view>

#include "support/format_version.hpp"

namespace surefold {

// The library recurses through a value, and keeps no limit of its own.
void check_json_limits(const SourceFile& source);
[[noreturn]] void reject_json(const SourceFile& source, std::size_t bytes_read,
                              const std::exception& error);

// The library's message without its code.
std::string_view json_reason(const std::exception& error);

// The library keeps no places, so an error points at the first mention of a key or a string from
// `start` on, or else at `start`.
Span place_in_json(const SourceFile& source, std::string_view text, std::size_t start = 0);

// Checks the top object's "format", if it has one. Throws an InputError that points at the fault.
template <class Json>
Json parse_json(const SourceFile& source) {
  check_json_limits(source);
  try {
    Json json = Json::parse(source.text());
    if (json.contains("format"))
      check_format_version(place_in_json(source, "format"), json["format"].dump());
    return json;
  } catch (const typename Json::parse_error& error) {
    reject_json(source, error.byte, error);
  } catch (const typename Json::exception& error) {
    reject_json(source, 1, error);
  }
}

}  // namespace surefold
