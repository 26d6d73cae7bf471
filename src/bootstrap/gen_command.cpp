#include "bootstrap/gen_command.hpp"

#include <fmt/core.h>

#include "bootstrap/depfile.hpp"
#include "bootstrap/pass_options.hpp"
#include "command/option_values.hpp"
#include "gen/cpp_printer.hpp"
#include "report/json_files.hpp"
#include "support/clock.hpp"
#include "support/files.hpp"

namespace surefold {
namespace {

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
      const std::string dependencies = depfile_.empty() ? "" : depfile_text(output_, rules, pass_);
      const Stopwatch printing;
      write_file(output_, print_cpp(*pass.tables, namespace_));
      pass.seconds += printing.seconds();
      if (!depfile_.empty()) write_file(depfile_, dependencies);
    }
    if (format == "json") print_json(pass);
    return pass.status;
  }

 private:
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
