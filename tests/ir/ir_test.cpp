#include <gmock/gmock.h>

#include <random>

#include "hosts/pass_fixture.hpp"
#include "ir/interpreter.hpp"
#include "ir/printer.hpp"

namespace surefold {
namespace {

using testing::HasSubstr;

constexpr const char* kExample = R"(func @example(%a: i32, %p: ptr) -> i32 {
entry:
  %0 = iand i32 %a, 255
  %1 = ult bool %0, %a
  br %1, then, done
then:
  %2 = load i32 %p
  %3 = iadd[nsw] i32 %2, -1
  store %p, %3
  %4 = call i32 @other(%3, 7)
  jump done
done:
  %5 = phi i32 [%0, entry], [%4, then]
  ret %5
}

func @other(%x: i32, %y: i8) -> i32 {
  %0 = ult bool 1@i8, 2@i8
  %1 = fmul v2f32 [0.1, -inf], [0x7fc00001, 2.0]
  ret %x
}
)";

std::string error_in(const std::string& text) {
  try {
    read_text(text, shipped_rules("core"));
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

ir::Execution run(const std::string& text, const ir::Lanes& arguments,
                  const char* dialect = "core") {
  const ir::Module module = read_text(text, shipped_rules(dialect));
  ir::Interpreter interpreter(module);
  interpreter.step_limit = 100'000;
  return interpreter.run(module.functions[0], arguments);
}

TEST(Text, PrintsWhatItRead) {
  EXPECT_EQ(ir::print_module(read_text(kExample, shipped_rules("core"))), kExample);
}

TEST(Text, ReadsFilesAsPeopleSaveThem) {
  std::string saved = "\xEF\xBB\xBF// a comment\r\n";
  for (const char c : std::string(kExample))
    saved += c == '\n' ? " \r\n" : c == ' ' ? "\t" : std::string(1, c);
  saved.replace(saved.find("255"), 3, "0XFF");
  saved.resize(saved.rfind('}') + 1);
  EXPECT_EQ(ir::print_module(read_text(saved, shipped_rules("core"))), kExample);
}

TEST(Text, EachFaultHasItsPlaceAndMessage) {
  const std::vector<std::pair<std::string, std::string>> bodies = {
      {"%0 = iad i32 %a, 1\nret %0", "2:6: error: the dialect `core` has no operation `iad`"},
      {"%0 = iadd i32 %a\nret %0", "`iadd` takes 2 operands, not 1"},
      {"%0 = iadd i8 %a, 1\nret %a", "`iadd` cannot take (i32, i8) and give `i8`"},
      {"%0 = iadd i32 %a, 0x100000000\nret %0", "is not a literal of the type `i32`"},
      {"%0 = iadd i32 %a, 1.5\nret %0", "cannot take (i32, f32)"},
      {"%0 = iand[nsw] i32 %a, 1\nret %0", "`iand` has no flag `nsw`"},
      {"%0 = ugt bool %a, 1\nret %a", "`ugt` is a `def`"},
      {"%0 = iadd i32 %0, 1\nret %0", "`%0` is not defined on every path"},
      {"%a = ineg i32 %a\nret %a", "`%a` is defined twice"},
      {"ret %b", "`%b` is not defined"},
      {"ret", "`ret` takes (i32) here, not ()"},
      {"%0 = ineg i32 %a", "does not end with"},
      {"ret %a\nret %a", "follows the end of its block"},
      {"jump nowhere", "`nowhere` is not defined"},
      {"x: br %a, x, x", "`br` takes (bool) here"},
      {"x: br true, y, z\ny: %0 = ineg i32 %a\njump z\nz: ret %0", "not defined on every path"},
      {"x: br true, y, z\ny: jump z\nz: %0 = phi i32 [1, y]\nret %0", "each predecessor"},
      {"%0 = call i8 @f(%a)\nret %a", "`@f` returns `i32`, not `i8`"},
      {"%0 = load i32 %a\nret %0", "`load` takes (ptr) here"},
      {"%0 = iadd v4i32 [1, 2], 3\nret %a", "cannot take (v2i32, v4i32)"},
      {"%0 = splat v2i32 %a\n%1 = shuffle v2i32 %0, %0, %0\nret %a", "must be a literal"},
  };
  for (const auto& [body, message] : bodies) {
    EXPECT_THAT(error_in("func @f(%a: i32) -> i32 {\n" + body + "\n}"), HasSubstr(message));
  }
}

TEST(Text, AFileCutAnywhereIsAnError) {
  const std::string text = kExample;
  for (std::size_t size = 1; size < text.find('}'); ++size) {
    EXPECT_THAT(error_in(text.substr(0, size)), HasSubstr("test.sir:")) << size;
  }
}

TEST(Interpreter, FollowsBranchesMemoryAndCalls) {
  EXPECT_TRUE(run(kExample, {{0x34}, {64}}).result[0].bits == 0x34);
  EXPECT_TRUE(run(kExample, {{0x1234}, {64}}).result[0].bits == 0xffffffff);
}

TEST(Interpreter, PhisTakeTheirValuesAllAtOnce) {
  const char* fibonacci = R"(func @f(%n: i32) -> i32 {
  entry: jump loop
  loop:
    %a = phi i32 [0, entry], [%b, loop]
    %b = phi i32 [1, entry], [%sum, loop]
    %old = phi i32 [0, entry], [%a, loop]
    %i = phi i32 [%n, entry], [%left, loop]
    %sum = iadd i32 %a, %b
    %left = isub i32 %i, 1
    %more = ine bool %i, 0
    br %more, loop, end
  end: ret %old })";
  EXPECT_TRUE(run(fibonacci, {{11}}).result[0].bits == 55);
}

TEST(Interpreter, TracksPoisonArbitraryAndUndefined) {
  const auto body = [](const std::string& code) {
    return "func @f(%a: i8) -> i8 {" + code + "\nret %r }";
  };
  const std::string shift = "%r = ishl i8 1, %a\n";
  EXPECT_EQ(run(body(shift), {{9}}).result, (ir::Lanes{{2}}));
  EXPECT_TRUE(run(body(shift), {{9}}, "llvm").result[0].is_poison);
  EXPECT_TRUE(run(body(shift), {{9}}, "spirv").result[0].is_arbitrary);
  EXPECT_TRUE(run(body("%r = udiv i8 1, %a"), {{0}}, "llvm").undefined_at);
  EXPECT_TRUE(
      run(body(shift + "%c = ieq bool %r, 0\nbr %c, x, x\nx:"), {{9}}, "llvm").undefined_at);
}

TEST(Interpreter, StopsEndlessLoopsAndRecursion) {
  EXPECT_THROW(run("func @f() { x: jump x }", {}), InputError);
  EXPECT_THROW(run("func @f() { call @f()\nret }", {}), InputError);
}

bool is_reached(const runtime::DominatorTree::Edges& edges, std::uint32_t goal,
                std::uint32_t avoided) {
  std::vector<bool> is_seen(edges.size());
  for (std::vector<std::uint32_t> pending = {0}; !pending.empty();) {
    const std::uint32_t block = pending.back();
    pending.pop_back();
    if (block == avoided || is_seen[block]) continue;
    is_seen[block] = true;
    pending.insert(pending.end(), edges[block].begin(), edges[block].end());
  }
  return is_seen[goal];
}

TEST(Dominators, AgreeWithTheirDefinitionOnRandomGraphs) {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    runtime::DominatorTree::Edges edges(1 + random() % 10);
    for (auto& successors : edges) {
      for (unsigned i = random() % 4; i > 0; --i) successors.push_back(random() % edges.size());
    }
    const runtime::DominatorTree tree(edges);
    for (std::uint32_t block = 0; block < edges.size(); ++block) {
      ASSERT_EQ(tree.is_reachable(block), is_reached(edges, block, runtime::kNone));
      for (std::uint32_t other = 0; other < edges.size() && tree.is_reachable(block); ++other) {
        ASSERT_EQ(tree.dominates(other, block), !is_reached(edges, block, other));
      }
    }
  }
}

}  // namespace
}  // namespace surefold
