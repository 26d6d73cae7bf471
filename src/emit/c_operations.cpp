#include "emit/c_operations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "emit/c_primitives.hpp"
#include "ir/kernels.hpp"
#include "ir/validator.hpp"

namespace surefold {
namespace {

std::string lane_of(std::string_view name, Type type, unsigned lane) {
  return type.is_vector() ? fmt::format("{}.lane[{}]", name, lane) : std::string(name);
}

// The value of a scalar `#` operand, which an intrinsic needs as a literal.
std::optional<Wide> immediate(const RuleSet& rules, const ir::Function& function, ir::ValueId id,
                              std::size_t index) {
  const ir::ValueId operand = function.operands(id)[index];
  const bool is_immediate =
      rules.operations[function.values[id].index].body.inputs[index].is_constant;
  if (!is_immediate || function.values[operand].type.is_vector()) return std::nullopt;
  return function.lanes(operand)[0];
}

std::string spelled_body(const RuleSet& rules, const Spelling& spelling,
                         const ir::Function& function, ir::ValueId id) {
  const auto machine_type = [&](Type type) {
    return type.is_vector() ? spelling.machine.vector : c_type(type);
  };
  const std::vector<Type> types = function.operand_types(id);
  std::string body = fmt::format("  {} r;\n", machine_type(function.values[id].type));
  std::string code = spelling.code;
  for (std::size_t i = types.size(); i-- > 0;) {
    const std::optional<Wide> literal = immediate(rules, function, id, i);
    const std::string operand = literal ? fmt::format("{}", *literal) : fmt::format("m{}", i);
    body += literal ? fmt::format("  (void)a{};\n", i)
                    : fmt::format("  {0} m{1};\n  memcpy(&m{1}, &a{1}, sizeof m{1});\n",
                                  machine_type(types[i]), i);
    const std::string mark = fmt::format("${}", i);
    for (std::size_t at = code.find(mark); at != std::string::npos; at = code.find(mark, at)) {
      code.replace(at, mark.size(), operand);
    }
  }
  return fmt::format("{}  {};\n  memcpy(&result, &r, sizeof result);\n", body, code);
}

}  // namespace

std::string c_identifier(std::string_view name) {
  std::string identifier(name);
  std::ranges::replace_if(
      identifier, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return identifier;
}

std::string COperations::defined_body(OpId op, Type result, std::span<const Type> operands) {
  std::string body;
  std::vector<std::string> inputs;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    body += fmt::format("  (void)a{};\n", i);
    for (unsigned lane = 0; lane < operands[i].lanes; ++lane)
      inputs.push_back(lane_of(fmt::format("a{}", i), operands[i], lane));
  }
  const Program program = ir::fold_program(rules_, op, result, operands);
  needs_floats_ |= std::ranges::any_of(program.steps, is_float, &Step::primitive);
  body += c_steps(program, inputs);
  for (unsigned lane = 0; lane < result.lanes; ++lane) {
    body += fmt::format("  {} = s{};\n", lane_of("result", result, lane), program.results[lane]);
  }
  return body;
}

void COperations::define(const std::string& name, const ir::Function& function, ir::ValueId id,
                         const Spelling* spelling) {
  const ir::Instruction& instruction = function.values[id];
  if (!ir::is_computable(rules_, instruction.index)) {
    throw InputError(function.span(id), "this operation's definition does not give its value");
  }
  const std::vector<Type> types = function.operand_types(id);
  std::vector<std::string> parameters;
  parameters.reserve(types.size());
  for (const Type type : types)
    parameters.push_back(fmt::format("{} a{}", c_type(type), parameters.size()));
  const auto whole = [&](const std::string& body) {
    return fmt::format("SF_INLINE {0} {1}({2}) {{\n  {0} result;\n{3}  return result;\n}}\n",
                       c_type(instruction.type), name, fmt::join(parameters, ", "), body);
  };
  const std::string defined = whole(defined_body(instruction.index, instruction.type, types));
  if (spelling == nullptr) {
    definitions_ += '\n' + defined;
    return;
  }
  const Spelling::Machine& machine = spelling->machine;
  if (!machine.header.empty())
    includes_.insert(
        fmt::format("#ifdef {}\n#include <{}>\n#endif\n", machine.macro, machine.header));
  definitions_ +=
      fmt::format("\n#ifdef {}\n{}{}#else\n{}#endif\n", machine.macro,
                  spelling->feature.empty()
                      ? ""
                      : fmt::format("__attribute__((target(\"{}\")))\n", spelling->feature),
                  whole(spelled_body(rules_, *spelling, function, id)), defined);
}

std::string COperations::function_for(const ir::Function& function, ir::ValueId id) {
  const ir::Instruction& instruction = function.values[id];
  const Operation& op = rules_.operations[instruction.index];
  const std::vector<Type> types = function.operand_types(id);
  // A spelling is of one instruction, not of a vector of them.
  const bool is_lifted = op.is_lanewise && instruction.type.is_vector();
  const Spelling* spelling =
      is_lifted ? nullptr : spellings_.find(op.name, instruction.type, types);
  std::string key = ir::form_text(rules_, instruction.index, instruction.type, types);
  for (std::size_t i = 0; spelling != nullptr && i < types.size(); ++i) {
    key += fmt::format(" {}", immediate(rules_, function, id, i).value_or(0));
  }
  const auto [entry, is_new] =
      names_.try_emplace(key, fmt::format("sf_{}_{}", c_identifier(op.name), names_.size()));
  if (is_new) define(entry->second, function, id, spelling);
  return entry->second;
}

std::string COperations::headers() const {
  return fmt::format("{}{}{}", kCPrelude, needs_floats_ ? kCFloatPrelude : "",
                     fmt::join(includes_, ""));
}

}  // namespace surefold
