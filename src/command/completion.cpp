#include "command/completion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "command/option_values.hpp"
#include "import/profile.hpp"
#include "support/files.hpp"

namespace surefold {
namespace {

const Option* option_named(const Command& command, const std::string& name) {
  const auto found = std::ranges::find_if(command.options, [&](const Option& option) {
    return name.starts_with('-') && std::ranges::count(split_list(option.names), name) != 0;
  });
  return found == command.options.end() ? nullptr : &*found;
}

std::vector<std::string> values_of(const Option& option) {
  if (option.placeholder == "TARGET") return shipped_targets();
  if (option.placeholder != "DIALECT") return option.choices;
  std::vector<std::string> dialects;
  for (const auto& entry : std::filesystem::directory_iterator(shipped_rules_folder() + "/ops")) {
    if (entry.is_directory()) dialects.push_back(entry.path().filename());
  }
  std::ranges::sort(dialects);
  return dialects;
}

bool takes_path(const Option& option) {
  const std::string& kind = option.placeholder;
  return kind == "FILE" || kind == "PATH" || kind == "DIR" || kind == "TARGET";
}

}  // namespace

std::string completions(const std::vector<std::string>& words, Commands commands) {
  const std::string& typed = words.back();
  std::string lines;
  const auto offer = [&](const std::string& word, std::string_view help = {}) {
    if (word.starts_with(typed)) lines += fmt::format("{}\t{}\n", word, help);
  };
  if (typed.starts_with('-')) offer("--help", "Show how to use it");
  if (words.size() == 1) {
    if (typed.starts_with('-')) offer("--version", "Show the version");
    for (const auto& command : commands) offer(command->name, command->summary);
    return lines;
  }

  const auto command = std::ranges::find(commands, words[0], &Command::name);
  if (command == commands.end()) return {};
  const Option* before = option_named(**command, words.end()[-2]);
  if (before != nullptr && !std::holds_alternative<bool*>(before->value)) {
    for (const std::string& value : values_of(*before)) offer(value);
    return takes_path(*before) ? lines + ":files\n" : lines;
  }
  if (!typed.starts_with('-')) return ":files\n";
  for (const Option& option : (*command)->options) {
    for (const std::string& name : split_list(option.names)) offer(name, option.help);
  }
  return lines;
}

}  // namespace surefold
