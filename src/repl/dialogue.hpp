// Gathers the lines of standard input into whole inputs for a session, and prints its answers.
#pragma once

#include "repl/session.hpp"

namespace surefold {

// On a terminal: with prompts, editing, history and completion.
void converse(Session& session);

// From a file or a pipe, where an indented line goes on from the one before. Returns whether there
// was no error.
bool run_script(Session& session);

}  // namespace surefold
