#include <array>

#include "bootstrap/gen_command.hpp"
#include "cli/commands.hpp"

int main(int argc, char** argv) {
  using namespace surefold;
  const std::array commands = {
      make_check_command(), make_gen_command(),     make_opt_command(),    make_run_command(),
      make_merge_command(), make_explain_command(), make_repl_command(),   make_superopt_command(),
      make_mine_command(),  make_lint_command(),    make_import_command(), make_export_command(),
      make_fmt_command(),
  };
  return run_command_line("surefold", argc, argv, commands);
}
