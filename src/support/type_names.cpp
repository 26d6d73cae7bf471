#include "support/type_names.hpp"

#include <fmt/core.h>

#include <charconv>

namespace surefold {
namespace {

// Removes the number at the front of `text`; gives 0 when there is none.
unsigned take_number(std::string_view& text) {
  unsigned number = 0;
  if (text.starts_with('0')) return 0;
  text.remove_prefix(std::from_chars(text.data(), text.data() + text.size(), number).ptr -
                     text.data());
  return number;
}

}  // namespace

std::string type_name(Type type) {
  if (type.kind == TypeKind::Void) return "void";
  if (type.kind == TypeKind::Pointer) return "ptr";
  if (type == Type::boolean()) return "bool";
  return fmt::format("{}{}{}", type.is_vector() ? fmt::format("v{}", type.lanes) : "",
                     type.kind == TypeKind::Float ? 'f' : 'i', type.width);
}

std::optional<Type> parse_type(std::string_view name) {
  if (name == "bool") return Type::boolean();
  if (name == "ptr") return Type::pointer();
  unsigned lanes = 1;
  if (name.starts_with('v')) {
    name.remove_prefix(1);
    lanes = take_number(name);
    if (lanes < 2 || lanes > kMaxLanes) return std::nullopt;
  }
  if (name.empty()) return std::nullopt;
  const char kind = name.front();
  name.remove_prefix(1);
  const unsigned width = take_number(name);
  if (!name.empty()) return std::nullopt;
  if (kind == 'i' && width >= 1 && width <= kMaxWidth)
    return Type::integer(width).with_lanes(lanes);
  if (kind == 'f' && (width == 16 || width == 32 || width == 64)) {
    return Type::floating(width).with_lanes(lanes);
  }
  return std::nullopt;
}

std::string hexadecimal(Wide value) { return fmt::format("{:#x}", value); }

}  // namespace surefold
