// Characters as the readers class them, and users' text as it is safe to show.
#pragma once

#include <string>
#include <string_view>

namespace surefold {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool starts_name(char c) { return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_'; }
constexpr bool continues_name(char c) { return starts_name(c) || is_digit(c) || c == '.'; }

constexpr bool ends_line(char c) { return c == '\n' || c == '\r'; }

// False for the later bytes of a UTF-8 character.
constexpr bool starts_character(char byte) { return (byte & 0xc0) != 0x80; }
// Visible ASCII, or white space.
constexpr bool is_plain(char c) { return (c >= ' ' && c <= '~') || (c >= '\t' && c <= '\r'); }

unsigned count_characters(std::string_view text);

// `1 rule`, `2 rules`.
std::string counted(std::size_t count, std::string_view noun);

// Writes as `\x1b` each byte that is not UTF-8, or belongs to a character that would end the line,
// reorder it or command a terminal. Tabs stay.
std::string printable(std::string_view text);

// Names the first character that is not plain, with what to type instead; empty if there is none.
std::string describe_odd_character(std::string_view text);

}  // namespace surefold
