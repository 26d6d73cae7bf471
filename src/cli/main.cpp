#include <array>

#include "cli/commands.hpp"

int main(int argc, char** argv) {
  using namespace surefold;
  const std::array commands = {
      make_check_command(),
      make_merge_command(),
  };
  return run_command_line(argc, argv, commands);
}
