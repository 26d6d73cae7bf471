#include <fmt/format.h>

#include <random>

#include "cli/program.hpp"

namespace surefold {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kShader = R"(#version 450
#extension GL_ARB_gpu_shader_int64 : enable
layout(binding = 0) buffer Data {{ uint w[]; }};
void main() {{
  uint at = gl_GlobalInvocationID.x * 64u;
  uint a = w[at], b = w[at + 1u];
  int s = int(w[at + 2u]);
  uvec3 v = uvec3(w[at + 3u], w[at + 4u], w[at + 5u]);
  {}
}})";

constexpr std::string_view kIdioms = R"(
  uint r = a;
  r = (r & 0x55555555u) << 1 | (r >> 1) & 0x55555555u;
  r = (r & 0x33333333u) << 2 | (r >> 2) & 0x33333333u;
  r = (r & 0x0f0f0f0fu) << 4 | (r >> 4) & 0x0f0f0f0fu;
  r = (r & 0x00ff00ffu) << 8 | (r >> 8) & 0x00ff00ffu;
  w[at + 6u] = r << 16 | r >> 16;
  uint n = b - ((b >> 1) & 0x55555555u);
  n = (n & 0x33333333u) + ((n >> 2) & 0x33333333u);
  w[at + 7u] = (((n + (n >> 4)) & 0x0f0f0f0fu) * 0x01010101u) >> 24;
  w[at + 8u] = (a >> 5) & 0x7fu;
  w[at + 9u] = uint((s << 7) >> 20);
  w[at + 10u] = (a & ~0xff0u) | ((b << 4) & 0xff0u);
  w[at + 11u] = uint(findMSB(0x1234u) + bitCount(0xffu)) + bitfieldReverse(1u);
  uvec3 field = (v >> uvec3(1, 2, 3)) & 0xfu, same = (v >> 4) & 0xffu;
  w[at + 12u] = field.x + field.y * field.z + same.y;
  w[at + 13u] = uint((uint64_t(a) * b >> 9) & 0x3ffUL);
  w[at + 14u] = uint(findLSB(bitfieldReverse(a)));)";

constexpr std::string_view kKernel = R"(
  OpCapability Addresses
  OpCapability Kernel
  OpCapability Linkage
  {}
  OpMemoryModel Physical32 OpenCL
  OpName %high "high"
  OpDecorate %f LinkageAttributes "f" Export
  OpDecorate %sum UserSemantic "kept"
  %int = OpTypeInt 32 0
  %zero = OpConstant %int 0
  %four = OpConstant %int 4
  %mask = OpConstant %int 127
  %type = OpTypeFunction %int %int
  %f = OpFunction %int None %type
  %a = OpFunctionParameter %int
  %entry = OpLabel
  %high = OpShiftRightLogical %int %a %four
  %field = OpBitwiseAnd %int %high %mask
  %sum = OpIAdd %int %field %zero
  OpReturnValue %sum
  OpFunctionEnd)";

class Spirv : public ProgramTest {
 protected:
  void SetUp() override {
    if (shell("command -v spirv-val && command -v glslangValidator").status != 0)
      GTEST_SKIP() << "needs spirv-tools and glslang-tools";
  }

  // Optimizes in.spv into out.spv, which must be valid, and returns that as text.
  std::string optimized(const std::string& options = "",
                        const std::string& environment = "spv1.6") const {
    const ProgramRun run =
        surefold("opt in.spv -o out.spv " + options + " && spirv-val --target-env " + environment +
                 " out.spv && spirv-dis out.spv");
    EXPECT_EQ(run.status, 0) << run.err;
    return run.out;
  }
  std::string shader(std::string_view body) const {
    write("in.comp", fmt::format(kShader, body));
    const ProgramRun compiled = shell("glslangValidator -V in.comp -o in.spv");
    EXPECT_EQ(compiled.status, 0) << compiled.out;
    return optimized("", "vulkan1.1");
  }
  std::string kernel(std::string_view declarations, const std::string& options) const {
    write("in.txt", fmt::format(kKernel, declarations));
    EXPECT_EQ(shell("spirv-as --target-env spv1.4 in.txt -o in.spv").err, "");
    return optimized(options);
  }

  void expect_same_buffers() const {
#ifdef SUREFOLD_RUN_COMPUTE
    const std::string run =
        "VK_ICD_FILENAMES=$(ls /usr/share/vulkan/icd.d/lvp_icd*.json | head -n 1) "
        "'" SUREFOLD_RUN_COMPUTE "' ";
    const ProgramRun before = shell(run + "in.spv");
    if (before.status == 77) GTEST_SKIP() << "needs Mesa's software Vulkan driver";
    ASSERT_EQ(before.status, 0) << before.err;
    EXPECT_TRUE(shell(run + "out.spv").out == before.out);
#else
    GTEST_SKIP() << "needs Vulkan's headers";
#endif
  }
};

TEST_F(Spirv, AShaderFormsBitInstructionsAndGainsNoCapability) {
  const std::string text = shader(kIdioms);
  for (const char* formed : {"OpBitReverse", "OpBitCount", "OpBitFieldUExtract",
                             "OpBitFieldSExtract", "OpBitFieldInsert"}) {
    EXPECT_THAT(text, HasSubstr(formed));
  }
  EXPECT_THAT(text, AllOf(HasSubstr(" 2147483668\n"), Not(HasSubstr("BitInstructions")),
                          Not(HasSubstr("Extract %ulong"))));
  expect_same_buffers();
}

std::string random_expression(std::mt19937& random, unsigned depth) {
  const auto one_of = [&](const std::vector<const char*>& texts) {
    return texts[random() % texts.size()];
  };
  if (depth == 0)
    return one_of({"a", "a", "b", "uint(s)", "v.y", "1u", "8u", "0xffu", "0xfffffff0u", "0u"});
  const std::string x = random_expression(random, depth - 1);
  const std::string y = random_expression(random, random() % depth);
  return fmt::format(fmt::runtime(one_of({"({0} + {1})",
                                          "({0} - {1})",
                                          "({0} * {1})",
                                          "({0} & {1})",
                                          "({0} | {1})",
                                          "({0} ^ {1})",
                                          "(~{0})",
                                          "({0} << {2})",
                                          "({0} >> {2})",
                                          "uint(int({0}) >> {2})",
                                          "uint(-int({0}))",
                                          "({0} / ({2}u + 1u))",
                                          "uint(int({0}) / 4)",
                                          "min({0}, {1})",
                                          "uint(max(int({0}), int({1})))",
                                          "({0} < {1} ? a : b)",
                                          "uint(int({0}) >= int({1}))",
                                          "uint(findMSB({0}))",
                                          "uint(bitCount({0}))",
                                          "bitfieldExtract({0}, {2}, 1)",
                                          "(((v + {0}) & 0xf0u) >> 4).z",
                                          "uint(uint64_t({0}) << {2} >> 8)"})),
                     x, y, random() % 32);
}

TEST_F(Spirv, RandomShadersComputeTheSameBuffers) {
  std::mt19937 random(3);
  std::string body = "for (uint i = 0u; i < 2u; ++i) {\n";
  for (unsigned i = 0; i < 174; ++i) {
    body += fmt::format("{}w[at + {}u] += {};\n", i % 7 == 0 ? "if (b > a) " : "", 6 + i % 58,
                        random_expression(random, 4));
  }
  shader(body + "a = a * 4u + b; }");
  EXPECT_LT(read("out.spv").size(), read("in.spv").size());
  expect_same_buffers();
}

TEST_F(Spirv, AKernelGainsBitInstructionsOnlyWhenItMay) {
  EXPECT_THAT(kernel("", ""), Not(HasSubstr("BitField")));
  const std::string declared =
      "OpCapability BitInstructions\nOpExtension \"SPV_KHR_bit_instructions\"";
  for (const std::string& text :
       {kernel("", "--mattr +SPV_KHR_bit_instructions"), kernel(declared, "")}) {
    EXPECT_THAT(text, AllOf(HasSubstr("OpBitFieldUExtract"), Not(HasSubstr("Shader")),
                            HasSubstr("UserSemantic \"kept\"")));
    for (const char* once : {"OpCapability BitInstructions", "\"SPV_KHR_bit_instructions\""}) {
      EXPECT_THAT(text, HasSubstr(once));
      EXPECT_EQ(text.find(once), text.rfind(once));
    }
  }
}

TEST_F(Spirv, ADamagedModuleIsAnErrorAndLeavesNoOutput) {
  kernel("", "");
  const std::string whole = read("in.spv");
  std::string changed = whole;
  changed[whole.size() - 8] = 99;
  for (const std::string& bytes :
       {std::string(), whole.substr(0, 101), whole.substr(0, whole.size() - 8), changed}) {
    write("bad.spv", bytes);
    const ProgramRun run = surefold("opt bad.spv -o none.spv");
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr("bad.spv is not a valid SPIR-V module"));
    EXPECT_FALSE(std::filesystem::exists(path("none.spv")));
  }
}

TEST_F(Spirv, LibclcStaysValid) {
  if (shell("cp /usr/lib/clc/spirv64-mesa3d-.spv in.spv").status != 0)
    GTEST_SKIP() << "needs libclc-15";
  EXPECT_NE(optimized("--mattr +SPV_KHR_bit_instructions").find("OpBitFieldUExtract"),
            std::string::npos);
}

}  // namespace
}  // namespace surefold
