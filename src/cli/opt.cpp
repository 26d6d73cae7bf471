#include <fmt/core.h>

#include "cli/commands.hpp"
#include "driver/compare.hpp"
#include "driver/optimizer.hpp"
#include "driver/spirv_files.hpp"
#include "emit/c_module.hpp"
#include "ir/printer.hpp"
#include "ir/reader.hpp"
#include "report/json_files.hpp"
#include "support/files.hpp"

namespace surefold {
namespace {

Json to_json(const PassStatistics& statistics) {
  std::uint64_t rewrites = 0;
  for (const auto& entry : statistics.fired) rewrites += entry.second;
  return {{"instructions_in", statistics.instructions_in},
          {"instructions_out", statistics.instructions_out},
          {"rewrites", rewrites},
          {"pass_seconds", statistics.seconds},
          {"fired", statistics.fired}};
}

class OptCommand : public Command {
 public:
  OptCommand() {
    name = "opt";
    summary = "Apply proved rules to a program";
    example = "surefold opt example.sir --target x86-sse2 --mattr +popcnt --validate";
    options = {
        {"FILE", &path_, "A .sir or .spv file; with --compare, a folder of .sir files", "", true},
        {"-o,--output", &output_, "Where to write the result (default: standard output)", "FILE"},
        {"--rules", &pass_.paths, "Prove and apply these, not the compiled-in pass", "PATH"},
        {"--validate", &validates_, "Prove the result against the input"},
        {"--stats", &prints_statistics_, "Print counts and the pass's time on standard error"},
        {"--emit",
         &language_,
         "The language of the result (default: sir, or c for -o FILE.c)",
         "",
         false,
         {"sir", "c"}},
        {"--compare", &compares_, "Report what --rules and --mattr do to each program's cost"},
        {"--base-rules", &base_paths_, "The rules to compare with (default: the compiled-in pass)",
         "PATH"},
        {"--base-mattr", &base_features_, "The features to compare with (default: the target's)",
         "LIST"},
    };
    pass_.add_to(options);
  }

  int run() override {
    if (compares_) return compare();
    if (!base_paths_.empty() || !base_features_.empty()) {
      throw InputError("`--base-rules` and `--base-mattr` need `--compare`");
    }
    if (has_extension(path_, ".spv")) return rewrite_spirv();
    const Source source = read_source(path_);
    Optimizer optimizer(pass_, ir::named_dialect(*source));
    ir::Module module = ir::read_module(source, optimizer.input().rules());
    PassStatistics statistics;
    if (const ExitStatus status = optimizer.prepare()) return status;
    const ExitStatus status = optimizer.optimize(module, validates_, statistics);
    if (status == kFoundWrong) return status;
    optimizer.check_legality(module);
    const bool emits_c = language_.empty() ? has_extension(output_, ".c") : language_ == "c";
    deliver(emits_c ? print_c(module) : ir::print_module(module), statistics);
    return status;
  }

 private:
  ExitStatus compare() const {
    if (!output_.empty() || validates_ || prints_statistics_) {
      throw InputError("`--compare` only reports: it takes no `-o`, `--validate` or `--stats`");
    }
    PassOptions base = pass_;
    base.paths = base_paths_;
    base.feature_changes = base_features_;
    return compare_passes(path_, base, pass_, format == "json");
  }

  ExitStatus rewrite_spirv() const {
    if (output_.empty()) throw InputError("a SPIR-V module is binary, so `-o` must name a file");
    if (validates_ || !language_.empty())
      throw InputError("`--validate` and `--emit` take a .sir file");
    const OptimizedSpirv result = optimize_spirv(path_, pass_);
    if (result.status == kAllWell) deliver(result.bytes, result.statistics);
    return result.status;
  }

  void deliver(const std::string& program, const PassStatistics& statistics) const {
    if (!output_.empty()) write_file(output_, program);
    if (format == "json") {
      Json report = to_json(statistics);
      report[output_.empty() ? "program" : "output"] = output_.empty() ? program : output_;
      print_result(json_text(report));
    } else if (output_.empty()) {
      print_result(program);
    }
    // On one line, since other messages may come before it.
    if (prints_statistics_)
      fmt::print(stderr, "{}\n",
                 to_json(statistics).dump(-1, ' ', false, Json::error_handler_t::replace));
  }

  std::string path_;
  std::string output_;
  std::string language_;
  bool validates_ = false;
  bool prints_statistics_ = false;
  bool compares_ = false;
  std::vector<std::string> base_paths_;
  std::string base_features_;
  PassOptions pass_;
};

}  // namespace

std::unique_ptr<Command> make_opt_command() { return std::make_unique<OptCommand>(); }

}  // namespace surefold
