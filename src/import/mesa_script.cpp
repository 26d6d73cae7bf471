#include "import/mesa_script.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "support/files.hpp"
#include "support/shell.hpp"

namespace surefold {

std::string export_mesa_script(const std::string& path) {
  const std::string command = fmt::format(
      "python3 -B {} -- {}",
      shell_word(shipped_rules_folder() + "/../scripts/export_mesa_rules.py"), shell_word(path));
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> output(popen(command.c_str(), "r"), pclose);
  std::string table = output ? read_stream(output.get(), path) : "";
  if (!output || pclose(output.release()) != 0) {
    throw InputError(fmt::format("cannot export the rules of `{}`", path),
                     "this needs python3, and the script's own folder of Mesa's source");
  }
  return table;
}

}  // namespace surefold
