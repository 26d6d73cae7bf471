#pragma once

#include <memory>

#include "command/command.hpp"

namespace surefold {

std::unique_ptr<Command> make_gen_command();

}  // namespace surefold
