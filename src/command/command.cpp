#include "command/command.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
#include <sstream>

#include "command/completion.hpp"
#include "report/summary.hpp"
#include "support/diagnostics.hpp"
#include "support/text.hpp"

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
  if (option.choices.empty()) return;
  added->check(CLI::IsMember(option.choices).description(""));
  added->type_name(fmt::format("{}", fmt::join(option.choices, "|")));
}

[[noreturn]] void fail_on_command(const std::string& program, const std::string& word,
                                  Commands commands) {
  std::vector<std::string> names;
  for (const auto& command : commands) names.push_back(command->name);
  const std::string hint = did_you_mean(word, names);
  throw InputError(fmt::format("there is no command `{}`", word),
                   hint.empty() ? fmt::format("`{} --help` lists them", program) : hint);
}

// Unwinding would need memory too, and so would many a destructor. Nothing is left half written:
// files are renamed into place, and a cache is written in transactions.
[[noreturn]] void leave_for_lack_of_memory() {
  std::fputs("error: out of memory\n", stderr);
  std::_Exit(kBadInput);
}

int parse_and_run(const std::string& program, int argc, char** argv, Commands commands) {
  CLI::App app("Proves, compiles and applies compiler rewrite rules.", program);
  app.set_version_flag("--version", program + " " SUREFOLD_VERSION);
  app.require_subcommand(0, 1);
  app.footer(fmt::format("`{} COMMAND --help` has a command's options and an example.", program));
  for (const auto& command : commands) {
    CLI::App& parser = *app.add_subcommand(command->name, command->summary);
    parser.footer("Example:\n  " + command->example);
    for (const Option& option : command->options) add_option(parser, option);
  }
  if (argc > 1 && std::string_view(argv[1]) == "help") {
    if (argc > 2 && std::ranges::count(commands, argv[2], &Command::name) == 0)
      fail_on_command(program, argv[2], commands);
    print_result(argc > 2 ? app.get_subcommand(argv[2])->help(program) : app.help());
    return kAllWell;
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help) {
    std::ostringstream text;
    app.exit(help, text);
    print_result(text.str());
    return kAllWell;
  } catch (const CLI::ParseError& error) {
    const std::vector<CLI::App*> named = app.get_subcommands();
    if (named.empty() && argv[1][0] != '-') fail_on_command(program, argv[1], commands);
    throw InputError(error.what(), fmt::format("see `{}{} --help`", program,
                                               named.empty() ? "" : " " + named[0]->get_name()));
  }
  for (const auto& command : commands) {
    if (app.got_subcommand(command->name)) return command->run();
  }
  fmt::print(stderr, "{}", app.help());
  return kBadInput;
}

}  // namespace

int run_command_line(const std::string& program, int argc, char** argv, Commands commands) {
  std::set_new_handler(leave_for_lack_of_memory);
  std::signal(SIGXFSZ, SIG_IGN);  // a write past `ulimit -f` then fails, as on a full disk
  for (const auto& command : commands) {
    command->options.push_back({"--format", &command->format,
                                "The form of the results (default: " + command->format + ")", "",
                                false, command->formats});
  }
  try {
    if (argc < 3 || std::string_view(argv[1]) != "--complete")
      return parse_and_run(program, argc, argv, commands);
    print_result(completions({argv + 2, argv + argc}, commands));
    return kAllWell;
  } catch (const InputError& error) {
    std::fputs(error.what(), stderr);  // unlike fmt, it does not throw if that fails too
  } catch (const std::exception& error) {
    std::fprintf(stderr, "internal error: %s\n", printable(error.what()).c_str());
  }
  return kBadInput;
}

bool wants_colour() { return isatty(STDOUT_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr; }

void print_result(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw InputError(fmt::format("cannot write the results: {}", std::strerror(errno)));
  }
}

}  // namespace surefold
