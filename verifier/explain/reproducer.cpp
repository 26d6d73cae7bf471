#include "explain/reproducer.hpp"

#include <fmt/format.h>

#include "code/ir_code.hpp"
#include "code/llvm_writer.hpp"
#include "support/type_names.hpp"

namespace surefold {

std::string reproducer(const RuleSet& rules, const Rule& rule, const Instance& instance,
                       const Counterexample& example, ReproducerFormat format) {
  std::vector<std::optional<Wide>> constants;
  std::string arguments;
  for (std::size_t i = 0; i < example.inputs.size(); ++i) {
    const ConcreteLane& lane = example.inputs[i].value.lanes[0];
    constants.push_back(rule.body.inputs[i].is_constant ? std::optional(lane.bits) : std::nullopt);
    if (!constants.back())
      arguments +=
          " " + (lane.state == ConcreteLane::State::Poison ? "poison" : hexadecimal(lane.bits));
  }
  const Code pattern = code_of(rules, rule.body, rule.pattern, instance, constants);
  const Code replacement = code_of(rules, rule.body, rule.replacement, instance, constants);
  if (format == ReproducerFormat::Sir) {
    return fmt::format("dialect {};\n\n// The two differ on the arguments:{}\n{}\n{}",
                       rules.dialect, arguments, function_text(rules, pattern, "pattern"),
                       function_text(rules, replacement, "replacement"));
  }
  if (rules.dialect != "llvm") {
    throw InputError(
        fmt::format("the rule is in the `{}` dialect, whose edges are not LLVM's", rules.dialect),
        "pass `--dialect llvm`, or write a `.sir` file");
  }
  std::set<std::string> declarations;
  const std::string source = llvm_function_text(rules, pattern, "src", declarations);
  const std::string target = llvm_function_text(rules, replacement, "tgt", declarations);
  return fmt::format("; The two differ on the arguments:{}\n{}\n{}{}", arguments, source, target,
                     fmt::join(declarations, ""));
}

}  // namespace surefold
