#include <filesystem>

#include "cli/commands.hpp"
#include "command/rule_options.hpp"
#include "import/convert.hpp"
#include "import/export.hpp"
#include "support/files.hpp"

namespace surefold {
namespace {

// `import` and `export` differ only in the format that they write by default.
class ConvertCommand : public Command {
 public:
  explicit ConvertCommand(bool exports) {
    name = exports ? "export" : "import";
    summary =
        exports ? "Write rules as JSON" : "Write Mesa's or Alive's rules in the rule language";
    example = exports ? "surefold export my.rules -o my.json"
                      : "surefold import addsub.opt -o addsub.rules";
    format = exports ? "json" : "text";
    options = {
        {"PATH", &path_,
         exports ? "A rule file or folder (default: the shipped database)" : "A rule file", "",
         !exports},
        {"-o,--output", &output_, "Where to write (default: standard output)", "FILE"},
    };
    reading_.add_to(options);
  }

  int run() override {
    LoadOptions load = reading_.parsed();
    std::error_code ignored;
    const bool is_one_file = !path_.empty() && !std::filesystem::is_directory(path_, ignored);
    if (!is_one_file && format == "text")
      throw InputError("only one file at a time is written as text",
                       "`--format json` takes a folder");
    std::string text = is_one_file ? as_rule_text(path_, load) : "";
    if (format == "json") {
      load.keeps_syntax = true;
      text = export_json(
          load_rules(path_.empty() ? std::vector<std::string>() : std::vector{path_}, load), text);
    }
    output_.empty() ? print_result(text) : write_file(output_, text);
    return 0;
  }

 private:
  std::string path_;
  std::string output_;
  ReadingOptions reading_;
};

}  // namespace

std::unique_ptr<Command> make_import_command() { return std::make_unique<ConvertCommand>(false); }
std::unique_ptr<Command> make_export_command() { return std::make_unique<ConvertCommand>(true); }

}  // namespace surefold
