#include "repl/dialogue.hpp"

#include <editline/readline.h>
#include <fmt/core.h>

#include <algorithm>
#include <clocale>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <iostream>
#include <utility>

#include "command/command.hpp"
#include "lang/lexer.hpp"
#include "support/clock.hpp"

namespace surefold {
namespace {

constexpr int kHistoryLines = 1000;
constexpr std::size_t kLongestInput = 1 << 16;

// libedit's callbacks carry no pointer of their own.
const Session* completing_session = nullptr;

char* next_completion(const char* prefix, int number) {
  static std::vector<std::string> words;
  if (number == 0) words = completing_session->completions(prefix);
  return number < std::ssize(words) ? strdup(words[number].c_str()) : nullptr;
}

char** complete(const char* prefix, int /*start*/, int /*end*/) {
  const std::string_view line = rl_line_buffer;
  const bool wants_path = line.starts_with(":load ") || line.starts_with(":save ");
  rl_attempted_completion_over = wants_path ? 0 : 1;
  return wants_path ? nullptr : rl_completion_matches(prefix, next_completion);
}

// Whether a bracket is open, or the text ends where more must follow.
bool is_unfinished(const std::string& text) {
  if (text.starts_with(':')) return false;
  try {
    const SourceFile source("", text);
    const std::vector<Token> tokens = tokenize(source);
    if (tokens.size() < 2) return false;
    const auto count = [&](std::string_view word) {
      return std::ranges::count(tokens, word, &Token::text);
    };
    const std::string_view last = tokens.end()[-2].text;
    return count("(") > count(")") || count("{") > count("}") ||
           (tokens[0].text == "rule" && count("=>") == 0 && last != ";") || last == "if" ||
           last == "in" || std::strchr("=>:?,+-*<&|^", last.back()) != nullptr;
  } catch (const InputError&) {
    return false;
  }
}

// Of standard input, which may be a saved file: it loses a byte-order mark.
bool read_line(std::string& line, std::size_t room) {
  line.clear();
  for (char c = 0; std::cin.get(c) && c != '\n'; line += c) {
    if (line.size() + 2 > room)
      throw InputError(fmt::format("one input has at most {} characters", kLongestInput));
  }
  line = SourceFile("", line).text();
  return std::cin.good() || !line.empty();
}

std::string history_path() {
  const char* state = std::getenv("XDG_STATE_HOME");
  const char* home = std::getenv("HOME");
  if (state == nullptr && home == nullptr) return {};
  const std::string folder =
      (state != nullptr ? state : std::string(home) + "/.local/state") + "/surefold";
  std::error_code no_history_then;
  std::filesystem::create_directories(folder, no_history_then);
  return folder + "/history";
}

// Returns whether it went well.
bool respond(Session& session, const std::string& input) {
  is_interrupted = false;
  try {
    print_result(session.answer(input));
    return true;
  } catch (const InputError& error) {
    for (Diagnostic diagnostic : error.diagnostics()) {
      if (diagnostic.path == "<text>") diagnostic.path.clear();
      fmt::print(stderr, "{}", diagnostic.render());
    }
    return false;
  }
}

}  // namespace

void converse(Session& session) {
  struct sigaction on_interrupt = {};
  on_interrupt.sa_handler = [](int) { is_interrupted = true; };
  sigaction(SIGINT, &on_interrupt, nullptr);
  std::setlocale(LC_CTYPE, "");
  completing_session = &session;
  static std::string word_breaks = " \t()[],~!-+*&|^<=>?#@";
  rl_basic_word_break_characters = word_breaks.data();
  rl_attempted_completion_function = complete;
  using_history();
  stifle_history(kHistoryLines);
  const std::string history = history_path();
  read_history(history.c_str());

  print_result("Type a rule, an expression or :help.\n");
  for (std::string input; !session.has_ended();) {
    is_interrupted = false;
    const std::unique_ptr<char, decltype(&std::free)> line(readline(input.empty() ? "> " : ". "),
                                                           std::free);
    if (!line) {
      print_result("\n");
      if (!is_interrupted) break;
      input.clear();
      continue;
    }
    const bool is_blank = *line == '\0';
    if (!is_blank) add_history(line.get());
    input += (input.empty() ? "" : "\n") + std::string(line.get());
    if (is_blank || !is_unfinished(input)) respond(session, std::exchange(input, {}));
    write_history(history.c_str());
  }
}

bool run_script(Session& session) {
  std::ios::sync_with_stdio(false);
  bool is_clean = true;
  std::string input;
  for (std::string line; !session.has_ended() &&
                         read_line(line, kLongestInput - std::min(input.size(), kLongestInput));) {
    input += (input.empty() ? "" : "\n") + line;
    const bool has_more =
        std::cin.rdbuf()->in_avail() > 0 && (std::cin.peek() == ' ' || std::cin.peek() == '\t');
    const bool is_closed = input.starts_with(':') || line.find(';') != std::string::npos;
    if (!is_unfinished(input) && (is_closed || !has_more))
      is_clean &= respond(session, std::exchange(input, {}));
  }
  return respond(session, input) && is_clean;
}

}  // namespace surefold
