// The automaton against a matcher that tries every rule in every operand order.
//
// The operations give arbitrary results, so any rule `root(...) => n` is sound and nothing is
// known or folded. The number that replaces a root tells which rule the pass chose.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <random>

#include "hosts/pass_fixture.hpp"
#include "import/load.hpp"

namespace surefold {
namespace {

constexpr std::string_view kOperations = R"(
op one(a: i8): i8 = a  arbitrary if true;
op two(a: i8, b: i8): i8 = a  arbitrary if true;
op either(a: i8, b: i8): i8 commutative = a + b  arbitrary if true;
op three(a: i8, b: i8, c: i8): i8 commutative = a + b  arbitrary if true;
op root2(a: i8, b: i8): i8 commutative = a + b  arbitrary if true;
op root4(a: i8, b: i8, c: i8, d: i8): i8 = a  arbitrary if true;
)";

struct Tree {
  std::string head;
  std::vector<Tree> operands;

  bool is_constant() const {
    return operands.empty() && (head[0] == '#' || std::isdigit(head[0]) != 0);
  }
  bool is_commutative() const { return head == "either" || head == "three" || head == "root2"; }
  std::string text() const {
    std::vector<std::string> parts(operands.size());
    std::ranges::transform(operands, parts.begin(), &Tree::text);
    return operands.empty() ? head : fmt::format("{}({})", head, fmt::join(parts, ", "));
  }
  // Equal for trees that differ only in the order of commutative operands.
  std::string key() const {
    std::vector<std::string> parts(operands.size());
    std::ranges::transform(operands, parts.begin(), &Tree::key);
    if (is_commutative()) std::sort(parts.begin(), parts.begin() + 2);
    return fmt::format("{}({})", head, fmt::join(parts, ","));
  }
};

Tree grow(std::mt19937& random, const std::vector<std::string>& leaves, unsigned depth,
          bool is_root) {
  const std::vector<std::pair<std::string, unsigned>> heads = {
      {"one", 1},   {"two", 2},   {"either", 2}, {"either", 2},
      {"three", 3}, {"root2", 2}, {"root2", 2},  {"root4", 4}};
  if (!is_root && (depth == 0 || random() % 5 < 2)) return {leaves[random() % leaves.size()], {}};
  const auto& [head, arity] = heads[is_root ? 5 + random() % 3 : random() % 5];
  Tree tree{head, {}};
  do {
    tree.operands.clear();
    for (unsigned i = 0; i < arity; ++i)
      tree.operands.push_back(grow(random, leaves, depth - 1, false));
  } while (std::ranges::all_of(tree.operands, &Tree::is_constant));
  return tree;
}

using Bindings = std::map<std::string, std::string>;
using Pairs = std::vector<std::pair<const Tree*, const Tree*>>;

bool matches(Pairs open, Bindings bound) {
  if (open.empty()) return true;
  const auto [pattern, subject] = open.back();
  open.pop_back();
  if (pattern->operands.empty() && std::isdigit(pattern->head[0]) == 0) {
    if (pattern->head[0] == '#' && !subject->is_constant()) return false;
    if (pattern->head == "#odd" && std::stoi(subject->head) % 2 == 0) return false;
    return bound.emplace(pattern->head, subject->key()).first->second == subject->key() &&
           matches(open, bound);
  }
  if (pattern->head != subject->head) return false;
  for (unsigned order = 0; order < (pattern->is_commutative() ? 2U : 1U); ++order) {
    Pairs next = open;
    for (unsigned i = 0; i < pattern->operands.size(); ++i) {
      next.emplace_back(&pattern->operands[i], &subject->operands[i < 2 ? i ^ order : i]);
    }
    if (matches(next, bound)) return true;
  }
  return false;
}

std::string write(const Tree& tree, std::string& code) {
  if (tree.operands.empty()) return tree.head;
  std::vector<std::string> operands;
  for (const Tree& operand : tree.operands) operands.push_back(write(operand, code));
  std::string name = fmt::format("%{}", code.size());
  code += fmt::format("{} = {} i8 {}\n", name, tree.head, fmt::join(operands, ", "));
  return name;
}

class Automaton : public testing::TestWithParam<unsigned> {};

TEST_P(Automaton, ChoosesTheRuleThatANaiveMatcherDoes) {
  std::mt19937 random(GetParam());
  std::vector<Tree> patterns(120);
  for (Tree& pattern : patterns)
    pattern = grow(random, {"a", "a", "b", "b", "c", "#k", "#odd", "1", "2"}, 3, true);
  // The general ones go last, where they hide nothing.
  std::ranges::sort(patterns, std::greater<>(),
                    [](const Tree& tree) { return tree.text().size(); });
  std::string text(kOperations);
  for (std::size_t i = 0; i < patterns.size(); ++i) {
    const std::string pattern = patterns[i].text();
    text += fmt::format("rule r{0}: {1} => {0} {2};\n", i, pattern,
                        pattern.find("#odd") != std::string::npos ? "if odd & 1 == 1" : "");
  }
  const RuleSet rules = load_rules_from_text(text);

  std::string code;
  std::vector<Tree> subjects(1500);
  for (Tree& subject : subjects) {
    subject = grow(random, {"%x", "%x", "%y", "%y", "1", "2", "3"}, 2 + random() % 3, true);
    const std::string name = write(subject, code);
    code += fmt::format("store %p, {}\n", name);
  }
  const Optimized result = optimize("func @f(%x: i8, %y: i8, %p: ptr) {\n" + code + "ret\n}", rules,
                                    prove_and_generate(rules).view(), {}, Checks::None);

  const ir::Module module = read_text(result.text, rules);
  const ir::Function& function = module.functions[0];
  auto subject = subjects.begin();
  for (const ir::ValueId id : function.blocks[0].code) {
    if (function.values[id].kind != ir::Kind::Store) continue;
    const auto expected = std::ranges::find_if(patterns, [&](const Tree& pattern) {
      return matches({{&pattern, &*subject}}, {});
    });
    const ir::ValueId stored = function.operands(id)[1];
    const bool is_matched = function.values[stored].kind == ir::Kind::Constant;
    ASSERT_EQ(is_matched ? low_half(function.lanes(stored)[0]) : patterns.size(),
              static_cast<std::size_t>(expected - patterns.begin()))
        << subject->text();
    ++subject;
  }
  EXPECT_EQ(subject, subjects.end());
  EXPECT_GT(result.fired.size(), 10U);
}

INSTANTIATE_TEST_SUITE_P(, Automaton, testing::Range(0U, 4U));

}  // namespace
}  // namespace surefold
