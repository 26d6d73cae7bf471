#include "support/json_source.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/diagnostics.hpp"

namespace surefold {
namespace {

constexpr std::size_t kDeepestNesting = 1'000;
constexpr std::size_t kMostValues = 8'000'000;
constexpr std::size_t kMostKeys = 10'000;  // an ordered object is searched at each new key

}  // namespace

void check_json_limits(const SourceFile& source) {
  const std::string_view text = source.text();
  std::vector<std::size_t> keys = {0};  // of each open list or object
  std::size_t values = 0;
  for (std::uint32_t at = 0; at < text.size(); ++at) {
    const auto limit = [&](std::size_t count, std::size_t most, std::string_view what) {
      if (count > most)
        throw InputError({&source, at}, fmt::format("JSON has at most {} {}", most, what));
    };
    switch (text[at]) {
      case '"':
        for (++at; at < text.size() && text[at] != '"';) at += text[at] == '\\' ? 2 : 1;
        break;
      case '[':
      case '{':
        limit(keys.size(), kDeepestNesting, "levels");
        keys.push_back(0);
        [[fallthrough]];
      case ',': limit(++values, kMostValues, "values"); break;
      case ':': limit(++keys.back(), kMostKeys, "keys in an object"); break;
      case ']':
      case '}':
        if (keys.size() > 1) keys.pop_back();
        break;
      default: break;
    }
  }
}

void reject_json(const SourceFile& source, std::size_t bytes_read, const std::exception& error) {
  const auto offset = static_cast<std::uint32_t>(std::min(bytes_read - 1, source.text().size()));
  std::string_view reason = json_reason(error);
  if (reason.starts_with("parse error")) reason.remove_prefix(reason.find(": ") + 2);
  throw InputError({&source, offset}, fmt::format("this is not JSON: {}",
                                                  reason.substr(0, reason.find("; last read"))));
}

std::string_view json_reason(const std::exception& error) {
  const std::string_view what = error.what();
  return what.starts_with('[') ? what.substr(what.find(' ') + 1) : what;
}

Span place_in_json(const SourceFile& source, std::string_view text, std::size_t start) {
  const std::size_t found = source.text().find(fmt::format("\"{}\"", text), start);
  return span_of(source, found == std::string_view::npos
                             ? source.text().substr(start, 0)
                             : source.text().substr(found + 1, text.size()));
}

}  // namespace surefold
