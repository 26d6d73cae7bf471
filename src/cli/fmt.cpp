#include <fmt/core.h>

#include "cli/commands.hpp"
#include "import/convert.hpp"
#include "import/read.hpp"
#include "report/json_files.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace surefold {
namespace {

class FmtCommand : public Command {
 public:
  FmtCommand() {
    name = "fmt";
    summary = "Print rule files in the canonical layout, or rewrite them in it";
    example = "surefold fmt --write rules/";
    options = {
        {"PATH", &paths_, "Rule files or folders", "", true},
        {"-w,--write", &writes_, "Rewrite the files instead of printing them"},
        {"--check", &checks_, "List the files that would change, and exit with 1 if there are any"},
    };
  }

  // Every file is read before any is written.
  int run() override {
    std::vector<Formatted> files;
    for (const std::string& path : paths_) {
      for (const std::string& file : rule_files(path)) files.push_back(formatted(file));
    }
    bool has_changes = false;
    Json report = {{"files", Json::array()}};
    for (const auto& [path, text, is_changed] : files) {
      has_changes |= is_changed;
      if (is_changed && writes_ && !checks_) write_file(path, text);
      if (format == "json") {
        report["files"].push_back({{"file", path}, {"changed", is_changed}, {"text", text}});
      } else if (!writes_ && !checks_) {
        print_result(text);
      } else if (is_changed) {
        print_result(printable(path) + "\n");
      }
    }
    if (format == "json") print_result(json_text(report));
    return checks_ && has_changes ? 1 : 0;
  }

 private:
  struct Formatted {
    std::string path;
    std::string text;
    bool is_changed;
  };

  Formatted formatted(const std::string& path) const {
    if ((writes_ || checks_) && !is_in_rule_language(path)) {
      throw InputError(fmt::format("`{}` is not in the rule language", path),
                       "`surefold import` converts it");
    }
    std::string text = as_rule_text(path, {});
    const bool is_changed = text != read_file(path);
    return {path, std::move(text), is_changed};
  }

  std::vector<std::string> paths_;
  bool writes_ = false;
  bool checks_ = false;
};

}  // namespace

std::unique_ptr<Command> make_fmt_command() { return std::make_unique<FmtCommand>(); }

}  // namespace surefold
