#include "ruleset/numbers.hpp"

#include <bit>
#include <charconv>
#include <cmath>

#include "support/text.hpp"

namespace surefold {

std::errc read_integer(std::string_view text, Literal& literal) {
  const bool is_negative = text.starts_with('-');
  text.remove_prefix(is_negative ? 1 : 0);
  if (text.empty() || !is_digit(text[0])) return std::errc::invalid_argument;
  const int prefix = text.size() > 1 && text[0] == '0' ? text[1] | 0x20 : 0;
  const unsigned base = prefix == 'x' ? 16 : prefix == 'b' ? 2 : 10;
  text.remove_prefix(base == 10 ? 0 : 2);
  if (text.find_first_not_of('_') == std::string_view::npos) return std::errc::invalid_argument;
  Wide value = 0;
  for (const char letter : text) {
    if (letter == '_') continue;
    const unsigned digit = is_digit(letter)      ? letter - '0'
                           : starts_name(letter) ? (letter | 0x20) - 'a' + 10
                                                 : base;
    if (digit >= base) return std::errc::invalid_argument;
    if (__builtin_mul_overflow(value, base, &value) || __builtin_add_overflow(value, digit, &value))
      return std::errc::result_out_of_range;
  }
  literal = {.magnitude = value, .negative = is_negative && value != 0};
  return {};
}

std::errc read_float(std::string_view text, Literal& literal) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  literal = {.magnitude = std::bit_cast<std::uint64_t>(std::fabs(value)),
             .negative = text.starts_with('-'),
             .is_float = true};
  return end == text.end() ? error : std::errc::invalid_argument;
}

}  // namespace surefold
