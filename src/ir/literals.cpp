#include "ir/literals.hpp"

#include <fmt/core.h>

#include <bit>
#include <cctype>
#include <charconv>
#include <cmath>

#include "ruleset/instances.hpp"
#include "runtime/primitives.hpp"
#include "support/type_names.hpp"

namespace surefold::ir {
namespace {

std::optional<Literal> parse_integer(std::string_view text) {
  Literal literal{.negative = text.starts_with('-')};
  text.remove_prefix(literal.negative ? 1 : 0);
  const int prefix = text.size() > 2 && text[0] == '0' ? std::tolower(text[1] & 0x7f) : 0;
  const unsigned base = prefix == 'x' ? 16 : prefix == 'b' ? 2 : 10;
  text.remove_prefix(base == 10 ? 0 : 2);
  if (text.empty() || text.front() == '_') return std::nullopt;
  for (const unsigned char letter : text) {
    if (letter == '_') continue;
    const unsigned digit = std::isdigit(letter) != 0 ? letter - '0' : (letter | 0x20) - 'a' + 10;
    if (std::isxdigit(letter) == 0 || digit >= base ||
        __builtin_mul_overflow(literal.magnitude, base, &literal.magnitude) ||
        __builtin_add_overflow(literal.magnitude, digit, &literal.magnitude)) {
      return std::nullopt;
    }
  }
  return literal;
}

bool looks_like_float(std::string_view text) {
  text.remove_prefix(text.starts_with('-') ? 1 : 0);
  return text == "inf" || text == "nan" ||
         (text.find_first_of(".eE") != std::string_view::npos &&
          text.find_first_not_of("0123456789.eE+-") == std::string_view::npos);
}

std::optional<Literal> parse_float(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (end != text.end() || error != std::errc{}) return std::nullopt;
  return Literal{.magnitude = std::bit_cast<std::uint64_t>(std::fabs(value)),
                 .negative = text.starts_with('-'),
                 .is_float = true};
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
  const std::optional<Literal> literal = is_float ? parse_float(text) : parse_integer(text);
  return literal ? literal_bits(*literal, element) : std::nullopt;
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
