// What the compiled-in pass makes of each operation on each shipped target.
#include <fmt/format.h>

#include <regex>

#include "cli/program.hpp"
#include "import/load.hpp"
#include "import/profile.hpp"
#include "ruleset/instances.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using Names = std::vector<std::string>;

class Targets : public ProgramTest {
 protected:
  // The operations that are left, once they are found legal and are validated.
  Names lowered(const std::string& program, const std::string& options) const {
    write("in.sir", program);
    const ProgramRun run = surefold("opt in.sir --validate " + options);
    EXPECT_EQ(run.status, 0) << options << "\n" << run.err;
    static const std::regex kInstruction(R"(= ([\w.]+))");
    return {std::sregex_token_iterator(run.out.begin(), run.out.end(), kInstruction, 1), {}};
  }
};

// A function over %a, %b, %c and %d, as many as there are types, that returns %r.
std::string function(const Names& parameters, const std::string& result, const std::string& body) {
  static unsigned count = 0;
  Names declared;
  for (const std::string& type : parameters)
    declared.push_back(fmt::format("%{:c}: {}", 'a' + declared.size(), type));
  return fmt::format("func @f{}({}) -> {} {{\nentry:\n{}\nret %r\n}}\n", ++count,
                     fmt::join(declared, ", "), result, body);
}

std::string single(const std::string& operation, const Names& operands, const std::string& result) {
  const Names all = {"%a", "%b", "%c", "%d"};
  return function(operands, result,
                  fmt::format("%r = {} {} {}", operation, result,
                              fmt::join(all.begin(), all.begin() + std::ssize(operands), ", ")));
}

// Each core integer operation at each of its signatures whose widest type has this width.
std::string every_operation(unsigned width) {
  static const RuleSet core = load_dialect({});
  std::string program;
  for (const Operation& operation : core.operations) {
    if (!operation.is_instruction || !operation.is_lanewise) continue;
    for_each_instance(core, operation.body, [&](const Instance& instance) {
      std::vector<Type> types;
      for (const Input& input : operation.body.inputs) types.push_back(instance[input.type]);
      types.push_back(instance[operation.body.exprs[operation.result].type]);
      if (*std::max_element(types.begin(), types.end()) != Type::integer(width)) return true;
      Names operands;
      for (const Type type : std::span(types).first(types.size() - 1))
        operands.push_back(type_name(type));
      program += single(operation.name, operands, type_name(types.back()));
      return true;
    });
  }
  return program;
}

class Matrix : public Targets, public testing::WithParamInterface<std::string> {};

TEST_P(Matrix, EveryIntegerOperationEndsLegalAndValidates) {
  const std::vector<Type> held = load_profile(GetParam()).types;
  for (const unsigned width : {1, 8, 16, 32, 64}) {
    const std::string program = every_operation(width);
    if (width == 1 || held.empty() || std::ranges::count(held, Type::integer(width)) != 0) {
      EXPECT_GE(lowered(program, "--target " + GetParam()).size(), width == 1 ? 12 : 50);
      continue;
    }
    write("in.sir", program);
    const ProgramRun run = surefold("opt in.sir --target " + GetParam());
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr(fmt::format("it has no `i{}` arithmetic at all", width)));
  }
}

INSTANTIATE_TEST_SUITE_P(, Matrix, testing::ValuesIn(shipped_targets()), [](const auto& target) {
  return std::regex_replace(target.param, std::regex(R"(\W)"), "_");
});

TEST_F(Targets, EveryInvertedFormIsOneInstruction) {
  std::string program;
  for (const char* operation : {"iand", "ior", "ixor"}) {
    for (unsigned nots = 0; nots < 8; ++nots) {
      program += function(
          {"i32", "i32"}, "i32",
          fmt::format("%na = inot i32 %a\n%nb = inot i32 %b\n%{} = {} i32 %{}a, %{}b\n{}",
                      (nots & 4) != 0 ? "t" : "r", operation, (nots & 1) != 0 ? "n" : "",
                      (nots & 2) != 0 ? "n" : "", (nots & 4) != 0 ? "%r = inot i32 %t" : ""));
    }
  }
  for (const std::string target : {"midgard", "intel-gen8", "adreno", "amd", "gm107"}) {
    EXPECT_EQ(lowered(program, "--target " + target).size(), 24) << target;
  }
  EXPECT_THAT(lowered(program, "--target intel-gen8"), Contains("intel.or_nn"));
  EXPECT_THAT(lowered(program, "--target x86-sse2"), Not(Contains("x86.andn")));
  EXPECT_THAT(lowered(program, "--target x86-sse2 --mattr +bmi1"), Contains("x86.andn"));
}

TEST_F(Targets, ScansBecomeWhatTheTargetHas) {
  const std::string count = single("clz", {"i32"}, "i32");
  EXPECT_THAT(lowered(count, "--target dxil"), ElementsAre("dxil.firstbit_hi", "umin"));
  EXPECT_THAT(lowered(count, "--target amd"), ElementsAre("amd.v_ffbh_u32", "umin"));
  EXPECT_THAT(lowered(count, "--target intel-gen8"), ElementsAre("intel.lzd"));
  EXPECT_THAT(lowered(count, "--target v3d"), ElementsAre("v3d.clz"));
  EXPECT_THAT(lowered(count, "--target x86-sse2"), Contains("x86.bsr"));
  EXPECT_THAT(lowered(count, "--target x86-sse2 --mattr +lzcnt"), ElementsAre("x86.lzcnt"));

  const std::string never_zero = function({"i32"}, "i32", "%t = ior i32 %a, 1\n%r = clz i32 %t");
  EXPECT_THAT(lowered(never_zero, "--target dxil"), ElementsAre("ior", "dxil.firstbit_hi"));
  EXPECT_THAT(lowered(never_zero, "--target x86-sse2"), ElementsAre("ior", "x86.bsr", "ixor"));
}

TEST_F(Targets, NvidiaInstructionsAreSelectedAndFolded) {
  const std::string count = single("popcount", {"i32"}, "i32");
  EXPECT_THAT(lowered(count, "--target nvc0"), ElementsAre("nv.popcnt2"));
  EXPECT_THAT(lowered(count, "--target gm107"), ElementsAre("nv.popcnt"));
  EXPECT_THAT(lowered(single("bitreverse", {"i32"}, "i32"), "--target nvc0"),
              ElementsAre("nv.extbf_rev"));
  EXPECT_THAT(lowered(function({"i32", "i32", "i32"}, "i32",
                               "%n = inot i32 %b\n%t = iand i32 %a, %n\n%r = ixor i32 %t, %c"),
                      "--target gm107"),
              ElementsAre("nv.lop3"));

  write("fold.sir", function({}, "i32", "%r = nv.extbf_rev i32 0x12345678, 0x0800"));
  EXPECT_THAT(surefold("opt fold.sir --target nvc0").out,
              testing::ContainsRegex("ret (72|0x48)\n"));
}

TEST_F(Targets, VectorsLowerAtEveryIndexInBothSseModes) {
  std::string program = single("imul", {"v4i32", "v4i32"}, "v4i32");
  for (const char* name : {"v16i8", "v8i16", "v4i32", "v4f32"}) {
    const Type type = parse_type(name).value_or(Type{});
    const std::string lane = type_name(type.element());
    program += single("select", {fmt::format("v{}i1", type.lanes), name, name}, name);
    for (unsigned i = 0; i < type.lanes; ++i) {
      program += function({name}, lane, fmt::format("%r = extractelement {} %a, {}", lane, i));
      program +=
          function({name, lane}, name, fmt::format("%r = insertelement {} %a, %b, {}", name, i));
    }
  }
  const Names newer = {"x86.pmulld", "x86.blendvps", "x86.pblendvb", "x86.pinsrb",
                       "x86.pinsrd", "x86.pextrb",   "x86.pextrd",   "x86.insertps"};
  EXPECT_THAT(lowered(program, "--target x86-sse4.1"), testing::IsSupersetOf(newer));
  EXPECT_THAT(lowered(program, "--target x86-sse2 --mattr +sse4.1"), testing::IsSupersetOf(newer));
  EXPECT_THAT(lowered(program, "--target x86-sse2"), Each(Not(testing::AnyOfArray(newer))));
  EXPECT_THAT(lowered(program, "--target x86-sse4.1 --mattr -sse4.1"),
              Each(Not(testing::AnyOfArray(newer))));
}

// Swaps groups of `n` bits, as `(x & high) >> n | (x & low) << n`.
std::string swap_step(const std::string& from, const std::string& to, unsigned n) {
  const std::uint32_t low = UINT32_MAX / ((1U << n) + 1);
  return fmt::format(
      "%h{2} = iand i32 %{0}, {4}\n%d{2} = ushr i32 %h{2}, {2}\n%l{2} = iand i32 %{0}, {3}\n"
      "%u{2} = ishl i32 %l{2}, {2}\n%{1} = ior i32 %d{2}, %u{2}\n",
      from, to, n, low, ~low);
}

TEST_F(Targets, OpenCodedIdiomsAreRecognized) {
  for (const std::vector<unsigned>& steps :
       {std::vector<unsigned>{1, 2, 4, 8, 16}, {16, 8, 4, 2, 1}, {16, 8, 1, 2, 4}}) {
    std::string body;
    std::string from = "a";
    for (const unsigned n : steps) {
      const std::string to = n == steps.back() ? "r" : fmt::format("s{}", n);
      body += swap_step(std::exchange(from, to), to, n);
    }
    EXPECT_THAT(lowered(function({"i32"}, "i32", body), ""), ElementsAre("bitreverse"));
    if (steps[2] == 4) {
      EXPECT_THAT(lowered(function({"i32"}, "i32", body), "--target spirv-shader"),
                  ElementsAre("bitreverse"));
    }
  }
  EXPECT_THAT(lowered(function({"i32"}, "i32", R"(
      %0 = ushr i32 %a, 1
      %1 = iand i32 %0, 0x55555555
      %2 = isub i32 %a, %1
      %3 = iand i32 %2, 0x33333333
      %4 = ushr i32 %2, 2
      %5 = iand i32 %4, 0x33333333
      %6 = iadd i32 %3, %5
      %7 = ushr i32 %6, 4
      %8 = iadd i32 %6, %7
      %9 = iand i32 %8, 0x0f0f0f0f
      %10 = imul i32 %9, 0x01010101
      %r = ushr i32 %10, 24)"),
                      ""),
              ElementsAre("popcount"));
  EXPECT_THAT(lowered(function({"i32"}, "i32",
                               "%0 = ishl i32 %a, 5\n%1 = ushr i32 %a, 27\n%r = ior i32 %0, %1"),
                      ""),
              ElementsAre("urol"));
  EXPECT_THAT(lowered(function({"i32"}, "i32",
                               "%0 = clz i32 %a\n%1 = isub i32 31, %0\n%r = isub i32 31, %1"),
                      ""),
              ElementsAre("clz"));
}

TEST_F(Targets, AUsersOwnProfileNeedsNoRebuild) {
  write("toy.rules",
        "op toy.lead(a: i32): i32 = clz(a);\nphase lower { rule lead: clz(a) => toy.lead(a); }");
  write(
      "toy.json",
      R"({"extends": "generic", "rules": ["toy.rules"], "ops": [{"op": "toy.lead", "cost": 2}]})");
  EXPECT_THAT(lowered(single("clz", {"i32"}, "i32"), "--target toy.json"), ElementsAre("toy.lead"));
}

TEST_F(Targets, AUsersProfileMayListShippedInstructions) {
  write(
      "own.json",
      R"({"features": ["sse2"], "ops": [{"op": "x86.pmulld", "types": ["v4i32"], "when": "sse4.1"},
                                                     {"op": ["x86.bsr", "ieq", "select"]}]})");
  EXPECT_THAT(
      lowered(single("imul", {"v4i32", "v4i32"}, "v4i32") + single("ufind_msb", {"i32"}, "i32"),
              "--target own.json --mattr +sse4.1"),
      testing::IsSupersetOf({"x86.pmulld", "x86.bsr"}));
}

TEST_F(Targets, AUsersDefDoesNotReachIntoTheLowerings) {
  write("own.rules", "def wrapped(a: i8): i8 = a;");
  EXPECT_EQ(
      surefold("check own.rules '" SUREFOLD_SOURCE_DIR
               "/rules/lowering' --only lower_bfm --format json | grep -c '\"instances\": *4'")
          .out,
      "1\n");
}

TEST_F(Targets, AFaultInAProfileIsNamed) {
  write("in.sir", single("clz", {"i32"}, "i32"));
  for (const auto& [profile, message] : std::vector<std::pair<std::string, std::string>>{
           {R"({"ops": [{"op": "clzz"}]})", "did you mean `clz`?"},
           {R"({"ops": [{"op": "clz", "types": ["u32"]}]})",
            "toy.json:1:35: error: unknown type `u32`"},
           {R"({"ops": [{"op": "clz", "cost": -1}]})", "a cost is a whole number"},
           {R"({"opps": []})", "unknown key `opps`"},
           {R"({"extends": "toy.json", "ops": []})", "extends itself"},
           {R"({"ops": [)", "this is not JSON"},
           {R"([])", "not a target profile"}}) {
    write("toy.json", profile);
    const ProgramRun run = surefold("opt in.sir --target toy.json");
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr(message));
  }
  EXPECT_THAT(surefold("opt in.sir --target x86-sse2 --mattr +sse41").err,
              HasSubstr("did you mean `sse4.1`?"));
}

}  // namespace
}  // namespace surefold
