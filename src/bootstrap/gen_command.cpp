#include "bootstrap/gen_command.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <set>

#include "bootstrap/pass_options.hpp"
#include "command/option_values.hpp"
#include "gen/cpp_printer.hpp"
#include "report/json_files.hpp"
#include "support/clock.hpp"
#include "support/files.hpp"

namespace surefold {
namespace {

namespace fs = std::filesystem;

// Make has no escape for a line end, and would run what follows a `;`.
std::string make_escaped(const fs::path& path) {
  const std::string text = fs::absolute(path).lexically_normal();
  if (text.find_first_of("\t\n\r;\\") != std::string::npos)
    throw InputError(fmt::format("a depfile cannot name `{}`", text), "rename it");
  std::string escaped;
  for (const char c : text) {
    if (c == ' ' || c == '#' || c == ':') escaped += '\\';
    escaped.append(c == '$' ? 2 : 1, c);
  }
  return escaped;
}

class GenCommand : public Command {
 public:
  GenCommand() {
    name = "gen";
    summary = "Prove rules, and write them as a C++ pass";
    example = "surefold gen my.rules -o my_pass.hpp --name my_pass";
    options = {
        {"PATH", &pass_.paths, "Rule files or folders (default: the shipped database)"},
        {"-o,--output", &output_, "The header to write", "FILE", true},
        {"--name", &namespace_, "Its namespace (default: surefold_pass)", "NAME"},
        {"--ops", &host_ops_, "The operations that the host has (default: all)", "LIST"},
        {"--depfile", &depfile_, "List the files that were read there, for a build system", "FILE"},
    };
    pass_.add_to(options);
  }

  int run() override {
    if (pass_.target.empty() && !pass_.feature_changes.empty()) {
      throw InputError("`--mattr` needs `--target`",
                       "without one, the host sets features when it runs the pass");
    }
    const PassInput input(pass_, {});
    const RuleSet& rules = input.rules();
    const GenerateOptions generating{
        split_list(host_ops_), input.target() != nullptr ? input.target()->profile().name : "",
        input.settings()};
    parse_instructions(host_ops_, rules);
    GeneratedPass pass = input.generate(generating);
    if (pass.tables) {
      const std::string dependencies = depfile_.empty() ? "" : depfile_text(rules);
      const Stopwatch printing;
      write_file(output_, print_cpp(*pass.tables, namespace_));
      pass.seconds += printing.seconds();
      if (!depfile_.empty()) write_file(depfile_, dependencies);
    }
    if (format == "json") print_json(pass);
    return pass.status;
  }

 private:
  // A folder stands for the files that may be added to it.
  std::string depfile_text(const RuleSet& rules) const {
    std::set<std::string> inputs;
    for (const Source& source : rules.sources) {
      if (fs::exists(source->path())) inputs.insert(make_escaped(source->path()));
    }
    std::vector<std::string> roots = pass_.paths;
    if (fs::exists(pass_.target)) roots.push_back(pass_.target);
    roots.push_back(shipped_rules_folder());
    for (const std::string& root : roots) {
      inputs.insert(make_escaped(root));
      if (!fs::is_directory(root)) continue;
      for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root)) {
        if (entry.is_directory() || entry.path().extension() == ".json")
          inputs.insert(make_escaped(entry));
      }
    }
    std::string text = make_escaped(output_) + ":";
    for (const std::string& input : inputs) text += " \\\n  " + input;
    return text + "\n";
  }

  void print_json(const GeneratedPass& pass) const {
    Json report = {{"format", kJsonFormat},
                   {"output", nullptr},
                   {"rules", 0},
                   {"unproved", Json::array()},
                   {"left_out", Json::array()}};
    for (const RuleResult& result : pass.unproved) {
      report["unproved"].push_back(
          {{"name", result.name}, {"verdict", verdict_name(result.verdict)}});
    }
    if (pass.tables) {
      report["output"] = output_;
      report["generate_seconds"] = pass.seconds;
      report["rules"] = pass.tables->rules.size();
      for (const auto& [rule, op] : pass.tables->left_out) {
        report["left_out"].push_back({{"name", rule}, {"needs", op}});
      }
    }
    print_result(json_text(report));
  }

  std::string output_;
  std::string namespace_ = "surefold_pass";
  std::string host_ops_;
  std::string depfile_;
  PassOptions pass_;
};

}  // namespace

std::unique_ptr<Command> make_gen_command() { return std::make_unique<GenCommand>(); }

}  // namespace surefold
