#pragma once

#include <memory>

#include "command/command.hpp"

namespace surefold {

std::unique_ptr<Command> make_check_command();
std::unique_ptr<Command> make_opt_command();
std::unique_ptr<Command> make_run_command();
std::unique_ptr<Command> make_merge_command();

}  // namespace surefold
