#include "command/option_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <iterator>
#include <set>
#include <sstream>

#include "support/diagnostics.hpp"

namespace surefold {

std::vector<std::string> split_list(const std::string& list) {
  std::string blanked = list;
  std::ranges::replace(blanked, ',', ' ');
  std::istringstream words(blanked);
  return {std::istream_iterator<std::string>(words), {}};
}

std::vector<unsigned> parse_widths(const std::string& text) {
  const auto fail = [&] {
    throw InputError(fmt::format("`{}` is not a list of widths from 1 to {}", text, kMaxWidth),
                     "write it as `8,16,32` or `1..64`");
  };
  std::string_view rest = text;
  const auto take_width = [&] {
    unsigned width = 0;
    rest.remove_prefix(std::from_chars(rest.begin(), rest.end(), width).ptr - rest.begin());
    if (width < 1 || width > kMaxWidth) fail();
    return width;
  };
  const auto take = [&](std::string_view mark) {
    const bool found = rest.starts_with(mark);
    if (found) rest.remove_prefix(mark.size());
    return found;
  };
  std::set<unsigned> widths;
  do {
    const unsigned first = take_width();
    const unsigned last = take("..") ? take_width() : first;
    if (last < first) fail();
    for (unsigned width = first; width <= last; ++width) widths.insert(width);
  } while (take(", ") || take(","));
  if (!rest.empty()) fail();
  return {widths.begin(), widths.end()};
}

std::vector<OpId> parse_instructions(const std::string& list, const RuleSet& rules) {
  std::vector<std::string> known;
  for (const Operation& operation : rules.operations) {
    if (operation.is_instruction) known.push_back(operation.name);
  }
  std::vector<OpId> ids;
  for (const std::string& name : split_list(list)) {
    const std::optional<OpId> id = rules.find_operation(name);
    if (!id || !rules.operations[*id].is_instruction) {
      throw InputError(fmt::format("`{}` in `--ops` is not an instruction", name),
                       did_you_mean(name, known));
    }
    ids.push_back(*id);
  }
  return ids;
}

Shard parse_shard(const std::string& text) {
  long long number = 0;
  long long count = 0;
  char slash = 0;
  std::istringstream stream(text);
  if (!(stream >> number >> slash >> count) || !stream.eof() || slash != '/' || number < 1 ||
      number > count || count > UINT32_MAX) {
    throw InputError(fmt::format("`--shard {}` names no shard", text),
                     "write it as I/N, with I from 1 to N");
  }
  return {static_cast<unsigned>(number), static_cast<unsigned>(count)};
}

}  // namespace surefold
