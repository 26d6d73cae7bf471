#include "ir/literals.hpp"

#include <fmt/core.h>

#include <bit>

#include "ruleset/instances.hpp"
#include "ruleset/numbers.hpp"
#include "runtime/primitives.hpp"
#include "support/type_names.hpp"

namespace surefold::ir {
namespace {

bool looks_like_float(std::string_view text) {
  text.remove_prefix(text.starts_with('-') ? 1 : 0);
  return text == "inf" || text == "nan" ||
         (text.find_first_of(".eE") != std::string_view::npos &&
          text.find_first_not_of("0123456789.eE+-") == std::string_view::npos);
}

// The shortest text that reads back as the same bits. A NaN with a payload is its bit pattern.
std::string float_literal(Wide bits, Type type) {
  const auto value = std::bit_cast<double>(
      evaluate<std::uint64_t>(Primitive::FConvert, 64, type.width, low_half(bits)));
  for (std::string text :
       {fmt::format("{:.5g}", value), fmt::format("{}", static_cast<float>(value)),
        fmt::format("{}", value)}) {
    if (!looks_like_float(text)) text += ".0";
    if (parse_lane(text, type) == bits) return text;
  }
  return hexadecimal(bits);
}

}  // namespace

Type evident_type(std::string_view text) {
  if (text == "true" || text == "false") return Type::boolean();
  return looks_like_float(text) ? Type::floating(32) : Type{};
}

std::optional<Wide> parse_lane(std::string_view text, Type element, bool takes_floats) {
  if (evident_type(text) == Type::boolean()) {
    return element == Type::boolean() ? std::optional<Wide>(text == "true") : std::nullopt;
  }
  // A float may be given by its bits, in hexadecimal or binary.
  const bool is_float =
      looks_like_float(text) ||
      (element.kind == TypeKind::Float && text.find_first_of("xXbB") == std::string_view::npos);
  if (is_float && element.kind != TypeKind::Float &&
      !(is_float_width(element.width) && takes_floats))
    return std::nullopt;
  Literal literal;
  const std::errc error = is_float ? read_float(text, literal) : read_integer(text, literal);
  return error == std::errc{} ? literal_bits(literal, element) : std::nullopt;
}

std::string lane_literal(Wide bits, Type element) {
  constexpr Wide kLargestDecimal = 4096;
  if (element == Type::boolean()) return bits != 0 ? "true" : "false";
  if (element.kind == TypeKind::Float) return float_literal(bits, element);
  if (element.kind != TypeKind::Int) return hexadecimal(bits);
  const Wide negated = -bits & ones(element.width);
  if (negated < bits && negated <= kLargestDecimal) return fmt::format("-{}", negated);
  return bits <= kLargestDecimal ? fmt::format("{}", bits) : hexadecimal(bits);
}

}  // namespace surefold::ir
