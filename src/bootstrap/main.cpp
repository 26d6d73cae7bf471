// `gen` alone, which the build runs to make the passes that `surefold` itself is linked with.
#include <array>

#include "bootstrap/gen_command.hpp"

int main(int argc, char** argv) {
  const std::array commands = {surefold::make_gen_command()};
  return surefold::run_command_line("surefold-gen", argc, argv, commands);
}
