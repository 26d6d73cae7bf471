// Definitions and lowerings against real processors, through `opt --emit c`.
#include "emit/c_module.hpp"
#include "emit/driver.hpp"
#include "emit/spellings.hpp"
#include "ruleset/instances.hpp"

namespace surefold {
namespace {

using testing::HasSubstr;

// A function whose body is one instruction. An operand that is given is a literal.
std::string function_of(const std::string& op, Type result, const std::vector<Type>& types,
                        std::vector<std::string> operands, std::size_t number) {
  std::vector<std::string> parameters;
  operands.resize(types.size());
  for (std::size_t i = 0; i < types.size(); ++i) {
    if (!operands[i].empty()) continue;
    operands[i] = fmt::format("%a{}", i);
    parameters.push_back(operands[i] + ": " + type_name(types[i]));
  }
  std::string name = op;
  std::ranges::replace(name, '.', '_');
  return fmt::format("func @{0}_{1}({2}) -> {3} {{ %r = {4} {3} {5}\n ret %r }}\n", name, number,
                     fmt::join(parameters, ", "), type_name(result), op, fmt::join(operands, ", "));
}

// Each operation whose name has the prefix, at each instance, with many immediates. An empty prefix
// is for the scalar operations of core.
std::string functions_for(const std::string& prefix) {
  const RuleSet& rules = shipped_rules("core");
  const Spellings spellings;
  std::string text;
  for (const Operation& op : rules.operations) {
    const bool is_wanted = prefix.empty() ? op.is_lanewise && op.name.find('.') == std::string::npos
                                          : op.name.starts_with(prefix);
    if (!op.is_instruction || !is_wanted) continue;
    for (const Instance& instance : instances_of(rules, op.body, kFewInstances)) {
      const Type result = instance[op.body.exprs[op.result].type];
      std::vector<Type> types;
      for (const Input& input : op.body.inputs) types.push_back(instance[input.type]);
      EXPECT_TRUE(prefix.empty() || spellings.find(op.name, result, types) != nullptr) << op.name;
      const bool has_immediate = op.body.inputs.back().is_constant;
      // 37 is odd, so the low four bits take every value, and so does each pair above them.
      for (unsigned i = 0; i < (has_immediate ? 32U : 1U); ++i) {
        std::vector<std::string> operands(types.size());
        if (has_immediate) operands.back() = std::to_string(i * 37 % 256);
        text += function_of(op.name, result, types, operands, text.size());
      }
    }
  }
  return text;
}

class Hardware : public CompiledTest {
 protected:
  void compile_and_compare(const ir::Module& module, const std::string& flags,
                           unsigned calls_each) {
    write_driver(module, calls_each);
    const ProgramRun run =
        shell("cc -std=c11 -Wall -Werror " + flags + " driver.c -o driver -lm && ./driver < calls");
    ASSERT_EQ(run.status, 0) << run.err;
    expect_results(module, run.out);
  }

  static bool is_recent_x86() {
#ifdef __x86_64__
    return __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("sse4.1");
#else
    return false;
#endif
  }
};

TEST_F(Hardware, EachCoreOperationComputesTheSameInC) {
  const ir::Module module = read_text(functions_for(""), shipped_rules("core"));
  write("program.c", print_c(module));
  compile_and_compare(module, "", 60);
}

TEST_F(Hardware, RandomProgramsComputeTheSameInC) {
  std::string text;
  for (unsigned seed = 0; seed < 12; ++seed) {
    std::string one = ProgramWriter(shipped_rules("core"), seed).random_program(15);
    one = one.substr(one.find("func"));
    if (seed > 0) one.resize(one.find("func @twice"));
    text += one.replace(one.find("@main"), 5, fmt::format("@seed{}", seed));
  }
  const ir::Module module = read_text(text, shipped_rules("core"));
  write("program.c", print_c(module));
  if (!is_recent_x86())
    write("program.c", "#include <stdint.h>\n#undef __x86_64__\n" + read("program.c"));
  compile_and_compare(module, "", 30);
}

TEST_F(Hardware, EachX86DefinitionIsWhatTheInstructionDoes) {
  if (!is_recent_x86()) GTEST_SKIP() << "needs an x86-64 processor with SSE4.1 and BMI2";
  const ir::Module module = read_text(functions_for("x86."), shipped_rules("core"));
  write("program.c", print_c(module));
  compile_and_compare(module, "", 100);
}

TEST_F(Hardware, EachNvidiaDefinitionIsWhatThePtxInstructionDoes) {
  if (std::string_view(SUREFOLD_NVCC).empty()) GTEST_SKIP() << "needs nvcc";
  const ir::Module module = read_text(functions_for("nv."), shipped_rules("core"));
  write("program.c", print_c(module));
  write_driver(module, 500);
  const ProgramRun built = shell(SUREFOLD_NVCC " -x cu driver.c -o driver");
  ASSERT_EQ(built.status, 0) << built.err;
  const ProgramRun run = shell("./driver < calls");
  if (run.status == kNoDevice) GTEST_SKIP() << "built, but there is no GPU to run on";
  ASSERT_EQ(run.status, 0) << run.err;
  expect_results(module, run.out);
}

std::string vector_and_scan_functions() {
  const Type i32 = Type::integer(32);
  std::string text =
      function_of("imul", i32.with_lanes(4), {i32.with_lanes(4), i32.with_lanes(4)}, {}, 0);
  for (const Type vector : {Type::integer(8).with_lanes(16), Type::integer(16).with_lanes(8),
                            i32.with_lanes(4), Type::floating(32).with_lanes(4)}) {
    text +=
        function_of("select", vector, {Type::boolean().with_lanes(vector.lanes), vector, vector},
                    {}, text.size());
    for (unsigned lane = 0; lane < vector.lanes; ++lane) {
      text += function_of("insertelement", vector, {vector, vector.element(), i32},
                          {"", "", std::to_string(lane)}, text.size());
      text += function_of("extractelement", vector.element(), {vector, i32},
                          {"", std::to_string(lane)}, text.size());
    }
  }
  for (const char* scan : {"clz", "ctz", "ufind_msb", "ifind_msb", "find_lsb", "ufind_msb_rev",
                           "ifind_msb_rev", "popcount", "bitreverse"}) {
    for (const unsigned width : {8, 16, 32, 64})
      text += function_of(scan, Type::integer(width), {Type::integer(width)}, {}, text.size());
  }
  return text;
}

class SseMode : public Hardware, public testing::WithParamInterface<bool> {};

TEST_P(SseMode, LoweredCodeComputesWhatTheInterpreterDoes) {
  if (!is_recent_x86()) GTEST_SKIP() << "needs an x86-64 processor with SSE4.1 and BMI2";
  const bool has_sse41 = GetParam();
  write("program.sir", vector_and_scan_functions());
  const ProgramRun run =
      surefold(fmt::format("opt program.sir --emit c -o program.c --validate --target {}",
                           has_sse41 ? "x86-sse4.1 --mattr +lzcnt,+bmi1,+popcnt" : "x86-sse2"));
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(read("program.c").find("target(\"sse4.1\")") != std::string::npos, has_sse41);
  EXPECT_THAT(read("program.c"), HasSubstr(has_sse41 ? "_mm_mullo_epi32" : "_mm_mul_epu32"));
  compile_and_compare(read_text(read("program.sir"), shipped_rules("core")),
                      has_sse41 ? "-O1 -msse4.1" : "-O1 -msse2", 200);
}

INSTANTIATE_TEST_SUITE_P(, SseMode, testing::Bool(),
                         [](const auto& mode) { return mode.param ? "Sse41" : "Sse2"; });

}  // namespace
}  // namespace surefold
