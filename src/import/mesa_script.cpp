#include "import/mesa_script.hpp"

#include <fmt/core.h>

#include <array>
#include <cstdio>

#include "support/files.hpp"

namespace surefold {
namespace {

std::string for_shell(std::string_view word) {
  std::string quoted = "'";
  for (const char character : word)
    quoted += character == '\'' ? "'\\''" : std::string(1, character);
  return quoted + "'";
}

}  // namespace

std::string export_mesa_script(const std::string& path) {
  const std::string command = fmt::format(
      "python3 -B {} -- {}", for_shell(shipped_rules_folder() + "/../scripts/export_mesa_rules.py"),
      for_shell(path));
  std::FILE* output = popen(command.c_str(), "r");
  std::string table;
  std::array<char, 1 << 16> block;
  while (const std::size_t size =
             output == nullptr ? 0 : std::fread(block.data(), 1, block.size(), output)) {
    table.append(block.data(), size);
  }
  if (output == nullptr || pclose(output) != 0) {
    throw InputError(fmt::format("cannot export the rules of `{}`", path),
                     "this needs python3, and the script's own folder of Mesa's source");
  }
  return table;
}

}  // namespace surefold
