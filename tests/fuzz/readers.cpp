// libFuzzer's way into the reader that SUREFOLD_READER names. An InputError is the right answer to
// most input; anything else that is thrown is a finding, as is text of ours that does not read
// back.
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "code/sketch.hpp"
#include "fuzz/small_dialect.hpp"
#include "import/alive_file.hpp"
#include "import/load.hpp"
#include "import/mesa_table.hpp"
#include "import/profile.hpp"
#include "ir/interpreter.hpp"
#include "ir/printer.hpp"
#include "ir/reader.hpp"
#include "lang/layout.hpp"
#include "lang/loops.hpp"
#include "lang/parser.hpp"
#include "report/baseline.hpp"
#include "report/json.hpp"
#include "report/junit.hpp"
#include "report/sarif.hpp"
#include "ruleset/instances.hpp"
#include "ruleset/semantics.hpp"
#include "support/json_source.hpp"

namespace surefold {
namespace {

Source source_of(std::string text) {
  return std::make_shared<const SourceFile>("input", std::move(text));
}

const RuleSet& dialect(const std::string& name) {
  static std::map<std::string, RuleSet> known;
  if (!known.contains(name)) known.emplace(name, load_dialect({.dialect = name}));
  return known.at(name);
}

// For the readers that take a path.
std::string as_file(const Source& source) {
  static const int file = memfd_create("input", 0);
  const std::string_view text = source->text();
  if (ftruncate(file, 0) != 0 || pwrite(file, text.data(), text.size(), 0) < 0) std::abort();
  return fmt::format("/proc/self/fd/{}", file);
}

template <class Read>
void expect_readable(const std::string& text, Read read) {
  try {
    read(source_of(text));
  } catch (const InputError& error) {
    throw std::logic_error(fmt::format("{}in this text:\n{}", error.what(), text));
  }
}

template <class Read>
syntax::File without_errors(Read read, const Source& source) {
  std::vector<Diagnostic> errors;
  syntax::File file = read(source, errors);
  if (!errors.empty()) throw InputError(std::move(errors));
  return file;
}

void evaluate_both_sides(const RuleSet& rules, const Rule& rule, const Instance& instance) {
  TermArena arena;
  Semantics semantics(rules, arena, Choices::Free);
  std::vector<Value> inputs;
  inputs.reserve(rule.body.inputs.size());
  for (const Input& input : rule.body.inputs)
    inputs.push_back(semantics.input(instance[input.type], rules.has_poison));
  BodyEvaluator evaluator(semantics, rule.body, instance, inputs);
  evaluator.value(rule.pattern);
  evaluator.value(rule.replacement);
}

void use_rules(syntax::File file) {
  expect_readable(lay_out(file), [](const Source& text) { without_errors(parse, text); });
  expand_loops(file.items);
  const std::optional<RuleSet> rules = elaborate_over_small_dialect(file);
  if (!rules) return;
  for (const Rule& rule : rules->rules) {
    if (!rule.unsupported.empty()) continue;
    for (const Instance& instance : instances_of(*rules, rule.body, 2))
      evaluate_both_sides(*rules, rule, instance);
  }
}

void read_rules(const Source& source) { use_rules(without_errors(parse, source)); }
void read_alive(const Source& source) { use_rules(without_errors(read_alive_file, source)); }

void read_mesa(const Source& source) {
  use_rules(read_mesa_table(parse_json<nlohmann::json>(*source), source, Places::TableLines));
}

void read_profile(const Source& source) {
  const Target target(load_profile(as_file(source)), dialect("core"));
  for (const unsigned lanes : {1, 4, 64}) target.holds(Type::boolean().with_lanes(lanes));
}

void read_program(const Source& source) {
  const RuleSet& rules = dialect(ir::named_dialect(*source));
  const ir::Module module = ir::read_module(source, rules);
  expect_readable(ir::print_module(module),
                  [&](const Source& text) { ir::read_module(text, rules); });
  ir::Interpreter interpreter(module);
  interpreter.step_limit = 500;
  for (const ir::Function& function : module.functions) {
    ir::Lanes zeros;
    for (ir::ValueId id = 0; id < function.parameter_count; ++id)
      zeros.resize(zeros.size() + function.values[id].type.lanes);
    interpreter.run(function, zeros);
  }
}

void read_llvm(const Source& source) {
  expect_readable(sketch_llvm(dialect("llvm"), *source),
                  [](const Source& text) { ir::read_module(text, dialect("llvm")); });
}

void read_report(const Source& source) {
  const std::string path = as_file(source);
  if (source->text().find("\"known\"") != std::string_view::npos) return apply_baseline(path, {});
  const std::vector<RuleResult> results = read_json_report(path).results;
  junit_report(results);
  sarif_report(results);
  expect_readable(json_report(results),
                  [](const Source& text) { read_json_report(as_file(text)); });
}

}  // namespace
}  // namespace surefold

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace surefold;
  static const std::map<std::string, void (*)(const Source&)> kReaders = {
      {"rules", read_rules},     {"opt", read_alive},   {"mesa", read_mesa},
      {"profile", read_profile}, {"sir", read_program}, {"ll", read_llvm},
      {"report", read_report},
  };
  static const char* const name = std::getenv("SUREFOLD_READER");
  static const auto read = kReaders.at(name != nullptr ? name : "rules");
  try {
    read(source_of({bytes, bytes + size}));
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
