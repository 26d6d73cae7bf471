#include "driver/value_argument.hpp"

#include <fmt/core.h>

#include "command/option_values.hpp"
#include "ir/literals.hpp"
#include "support/type_names.hpp"

namespace surefold {

ir::Lanes parse_lanes(std::string text, Type type, const RuleSet& rules) {
  std::erase_if(text, [](char c) { return c == '[' || c == ']'; });
  const std::vector<std::string> parts = split_list(text);
  ir::Lanes lanes;
  for (unsigned i = 0; i < type.lanes; ++i) {
    const bool fits = parts.size() == 1 || parts.size() == type.lanes;
    const std::string part = fits ? parts[i % parts.size()] : "";
    const bool is_poison = part == "poison" && rules.has_poison;
    const std::optional<Wide> bits =
        is_poison ? 0 : ir::parse_lane(part, type.element(), rules.is_untyped);
    if (!bits)
      throw InputError(fmt::format("`{}` is not a value of the type `{}`", text, type_name(type)));
    lanes.push_back({*bits, is_poison});
  }
  return lanes;
}

}  // namespace surefold
