#include "import/json_source.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace surefold {

nlohmann::json parse_json(const SourceFile& source) {
  try {
    return nlohmann::json::parse(source.text());
  } catch (const nlohmann::json::parse_error& error) {
    const auto offset = static_cast<std::uint32_t>(std::min(error.byte - 1, source.text().size()));
    const std::string_view reason = json_reason(error);
    throw InputError({&source, offset},
                     fmt::format("this is not JSON: {}", reason.substr(reason.find(": ") + 2)));
  } catch (const nlohmann::json::exception& error) {
    throw InputError(fmt::format("cannot read `{}`: {}", source.path(), json_reason(error)));
  }
}

std::string_view json_reason(const std::exception& error) {
  constexpr std::size_t kLongest = 200;
  const std::string_view what = error.what();
  return what.substr(what.find(' ') + 1, kLongest);
}

}  // namespace surefold
