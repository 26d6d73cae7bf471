#pragma once

#include <memory>

#include "command/command.hpp"

namespace surefold {

std::unique_ptr<Command> make_check_command();
std::unique_ptr<Command> make_opt_command();
std::unique_ptr<Command> make_run_command();
std::unique_ptr<Command> make_merge_command();
std::unique_ptr<Command> make_explain_command();
std::unique_ptr<Command> make_repl_command();
std::unique_ptr<Command> make_mine_command();
std::unique_ptr<Command> make_superopt_command();
std::unique_ptr<Command> make_lint_command();
std::unique_ptr<Command> make_import_command();
std::unique_ptr<Command> make_export_command();
std::unique_ptr<Command> make_fmt_command();

}  // namespace surefold
