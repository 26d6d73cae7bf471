#include "command/command.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "report/summary.hpp"
#include "support/diagnostics.hpp"

namespace surefold {
namespace {

void add_option(CLI::App& app, const Option& option) {
  if (bool* const* flag = std::get_if<bool*>(&option.value)) {
    app.add_flag(option.names, **flag, option.help);
    return;
  }
  CLI::Option* added = std::visit(
      [&](auto* value) { return app.add_option(option.names, *value, option.help); }, option.value);
  added->type_name(option.placeholder)->required(option.is_required);
  // A repeated option takes one value each time, so that it does not swallow the paths after it.
  if (option.names.starts_with('-')) added->allow_extra_args(false);
  if (!option.choices.empty()) added->check(CLI::IsMember(option.choices));
}

int run_reporting_errors(Command& command) {
  try {
    return command.run();
  } catch (const InputError& error) {
    fmt::print(stderr, "{}", error.what());
  } catch (const std::exception& error) {
    fmt::print(stderr, "internal error: {}\n", error.what());
  }
  return kBadInput;
}

}  // namespace

int run_command_line(int argc, char** argv, std::span<const std::unique_ptr<Command>> commands) {
  CLI::App app("Proves, compiles and applies compiler rewrite rules.", "surefold");
  app.set_version_flag("--version", "surefold " SUREFOLD_VERSION);
  app.require_subcommand(0, 1);
  for (const auto& command : commands) {
    CLI::App& parser = *app.add_subcommand(command->name, command->summary);
    parser.footer("Example:\n  " + command->example);
    for (const Option& option : command->options) add_option(parser, option);
    add_option(parser, {"--format", &command->format, "The form of the results", "", false,
                        command->formats});
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kAllWell : kBadInput;
  }
  for (const auto& command : commands) {
    if (app.got_subcommand(command->name)) return run_reporting_errors(*command);
  }
  fmt::print(stderr, "{}", app.help());
  return kBadInput;
}

bool wants_colour() { return isatty(STDOUT_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr; }

void print_result(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw InputError(fmt::format("cannot write the results: {}", std::strerror(errno)));
  }
}

}  // namespace surefold
