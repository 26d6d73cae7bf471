#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

namespace surefold {
namespace {

struct Character {
  char32_t code;
  std::size_t size;
};

// Nothing unless the text starts with a character in UTF-8's shortest form.
std::optional<Character> first_character(std::string_view text) {
  constexpr std::array<char32_t, 5> kLeastOfSize = {0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(text[0]);
  const std::size_t size = std::countl_one(lead);
  if (size == 0) return {{lead, 1}};
  if (size == 1 || size > std::min<std::size_t>(4, text.size())) return std::nullopt;
  char32_t code = lead & 0x7f >> size;
  for (const char byte : text.substr(1, size - 1)) {
    if (starts_character(byte)) return std::nullopt;
    code = code << 6 | (byte & 0x3f);
  }
  const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
  if (code < kLeastOfSize.at(size) || code > 0x10ffff || is_surrogate) return std::nullopt;
  return {{code, size}};
}

bool is_shown(char32_t code) {
  const bool is_control = (code < ' ' && code != '\t') || (code >= 0x7f && code <= 0x9f);
  const bool reorders = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return !is_control && !reorders && code != 0xfffe && code != 0xffff;  // XML bars the last two
}

// What word processors and web pages put in the place of ASCII.
struct LookAlike {
  std::u32string_view codes;
  std::string_view advice;
};
constexpr auto kLookAlikes = std::to_array<LookAlike>({
    {U"\u00a0\u2007\u202f", "a no-break space; type a plain space"},
    {U"\u2002\u2003\u2009\u200a\u3000", "a typographic space; type a plain space"},
    {U"\u00ad\u200b\u200c\u200d\u200e\u200f\u2060", "an invisible character; delete it"},
    {U"\ufeff", "a byte-order mark, which may only start a file; delete it"},
    {U"\u2018\u2019\u201c\u201d\u201e", "a typographic quote; type `\"`"},
    {U"\u2010\u2011\u2013\u2014\u2212", "a typographic dash; type `-`"},
    {U"\u2192\u21d2", "an arrow; type `=>` or `->`"},
});

}  // namespace

unsigned count_characters(std::string_view text) {
  return static_cast<unsigned>(std::ranges::count_if(text, starts_character));
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::optional<Character> character = first_character(text);
    const bool stays = character && is_shown(character->code);
    const std::size_t size = stays ? character->size : 1;
    if (stays) shown += text.substr(0, size);
    if (!stays) shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
    text.remove_prefix(size);
  }
  return shown;
}

std::string describe_odd_character(std::string_view text) {
  text.remove_prefix(std::ranges::find_if_not(text, is_plain) - text.begin());
  if (text.empty()) return {};
  const std::optional<Character> character = first_character(text);
  if (!character) {
    return fmt::format("the byte {:#04x} is not UTF-8", static_cast<unsigned char>(text[0]));
  }
  std::string_view advice =
      character->code < 0x80 ? "a control character; delete it" : "outside ASCII";
  for (const LookAlike& known : kLookAlikes) {
    if (known.codes.find(character->code) != std::u32string_view::npos) advice = known.advice;
  }
  return fmt::format("U+{:04X} is {}", std::uint32_t{character->code}, advice);
}

}  // namespace surefold
