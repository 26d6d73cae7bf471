// Commands and their options, without the weight of the parsing library in every file.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace surefold {

struct Option {
  std::string names;  // `-o,--output`; a name without dashes is positional
  std::variant<bool*, unsigned*, double*, std::optional<double>*, std::string*,
               std::vector<std::string>*>
      value;
  std::string help;
  std::string placeholder;  // for the value, in the help; shell completion goes by it too
  bool is_required = false;
  std::vector<std::string> choices;
};

class Command {
 public:
  virtual ~Command() = default;

  // Returns the exit status, or throws an InputError.
  virtual int run() = 0;

  std::string name;
  std::string summary;
  std::string example;
  std::vector<Option> options;  // they point into the command

  // Every command takes `--format`.
  std::vector<std::string> formats = {"text", "json"};
  std::string format = "text";
};

using Commands = std::span<const std::unique_ptr<Command>>;

// Parses the arguments, runs the command that they name, and reports its errors.
int run_command_line(const std::string& program, int argc, char** argv, Commands commands);

// Whether standard output is a terminal, and NO_COLOR is not set.
bool wants_colour();

// Writes results to standard output; throws an InputError if that fails.
void print_result(std::string_view text);

}  // namespace surefold
