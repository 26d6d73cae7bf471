#include "hosts/program_writer.hpp"

#include <fmt/format.h>

#include "ir/kernels.hpp"
#include "ruleset/instances.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

constexpr Type kI32 = Type::integer(32);

}  // namespace

ir::Lanes random_arguments(std::mt19937_64& random, const ir::Function& function) {
  ir::Lanes lanes;
  for (ir::ValueId id = 0; id < function.parameter_count; ++id) {
    const Type type = function.values[id].type;
    for (unsigned i = 0; i < type.lanes; ++i) lanes.push_back({interesting_bits(random, type)});
  }
  return lanes;
}

std::string ProgramWriter::random_literal(Type type) {
  std::vector<Wide> lanes(chance(50) ? 1 : type.lanes);
  for (Wide& lane : lanes) lane = interesting_bits(random_, type);
  return literal(type, lanes);
}

void ProgramWriter::label(const std::string& name) { code_ += (block_ = name) + ":\n"; }

void ProgramWriter::random_operation() {
  const OpId op = random_() % rules_.operations.size();
  const Operation& operation = rules_.operations[op];
  if (!operation.is_instruction || !ir::is_computable(rules_, op)) return;
  const Instance instance = pick(instances_of(rules_, operation.body, kFewInstances));
  const auto widen = [copies = operation.is_lanewise && chance(10) ? 2 : 1](Type type) {
    return type.with_lanes(type.lanes * copies);
  };
  std::vector<std::string> operands;
  for (const Input& input : operation.body.inputs) {
    const Type type = widen(instance[input.type]);
    operands.push_back(input.is_constant || chance(30) ? random_literal(type) : value(type));
  }
  instruction(op, 0, widen(instance[operation.body.exprs[operation.result].type]), operands);
}

void ProgramWriter::random_pattern() {
  const Rule& rule = pick(rules_.rules);
  if (rule.is_approximate) return;
  const Instance instance = pick(instances_of(rules_, rule.body, kFewInstances));
  std::map<ExprId, std::string> names;
  pattern(rule, instance, random_constants(rule, instance), rule.is_lanewise && chance(15) ? 2 : 1,
          rule.pattern, names);
}

void ProgramWriter::branch(unsigned depth) {
  const std::string name = fmt::format("if{}", names_++);
  code_ += fmt::format("  br {0}, {1}.0, {1}.1\n", value(Type::boolean()), name);
  const Type type = in_scope_.empty() ? kI32 : pick(in_scope_).type;
  const std::size_t outer = in_scope_.size();
  std::vector<std::string> incoming;
  for (const char* arm : {".0", ".1"}) {
    label(name + arm);
    statements(random_() % 5, depth + 1);
    incoming.push_back(fmt::format("[{}, {}]", value(type), block_));
    code_ += fmt::format("  jump {}.end\n", name);
    in_scope_.resize(outer);
  }
  label(name + ".end");
  define(type, fmt::format("phi {} {}", type_name(type), fmt::join(incoming, ", ")));
}

void ProgramWriter::loop(unsigned depth) {
  const std::string name = fmt::format("loop{}", names_++);
  const std::string phi =
      fmt::format("phi i32 [{}, {}], [%{}.carried, {}.end]", value(kI32), block_, name, name);
  code_ += fmt::format("  jump {0}\n{0}:\n  %{0}.i = phi i8 [0, {1}], [%{0}.next, {0}.end]\n", name,
                       block_);
  block_ = name;
  define(kI32, phi);
  statements(random_() % 6, depth + 1);
  code_ += fmt::format(
      "  jump {0}.end\n{0}.end:\n  %{0}.carried = ixor i32 {1}, {2}\n  %{0}.next = iadd i8 %{0}.i, "
      "1\n"
      "  %{0}.more = ult bool %{0}.next, 3\n  br %{0}.more, {0}, {0}.exit\n",
      name, value(kI32), value(kI32));
  label(name + ".exit");
}

void ProgramWriter::statements(unsigned count, unsigned depth) {
  for (unsigned i = 0; i < count; ++i) {
    const unsigned draw = random_() % 100;
    if (draw < 6 && depth < 2) {
      branch(depth);
    } else if (draw < 9 && depth < 2) {
      loop(depth);
    } else if (draw < 12) {
      define(kI32, "load i32 %p");
    } else if (draw < 14) {
      define(kI32, fmt::format("call i32 @twice({})", value(kI32)));
    } else {
      draw < 55 && !rules_.rules.empty() ? random_pattern() : random_operation();
      if (!in_scope_.empty() && chance(50))
        code_ += fmt::format("  store %p, {}\n", in_scope_.back().name);
    }
  }
}

std::string ProgramWriter::random_program(unsigned count) {
  block_ = "entry";
  parameters_.push_back({"%p", Type::pointer()});
  extra_flag_percent_ = 15;
  statements(count, 0);
  const std::string result = value(kI32);
  return fmt::format("{}func @twice(%x: i32) -> i32 {{\n  %y = iadd i32 %x, %x\n  ret %y\n}}\n",
                     finish(result, kI32));
}

}  // namespace surefold
