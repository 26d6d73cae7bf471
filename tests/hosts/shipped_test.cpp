// The compiled-in passes, on random programs and on each rule's own pattern.
#include "hosts/native/shipped.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "hosts/pass_fixture.hpp"
#include "hosts/program_writer.hpp"
#include "ir/printer.hpp"
#include "ruleset/instances.hpp"

namespace surefold {
namespace {

using testing::IsEmpty;

class Shipped : public testing::TestWithParam<const char*> {
 protected:
  const RuleSet& rules_ = shipped_rules(GetParam());
  const runtime::Tables& tables_ = *shipped_tables(GetParam());
};

TEST_P(Shipped, RandomProgramsComputeTheSameAfterThePass) {
  std::uint64_t rewrites = 0;
  for (unsigned seed = 0; seed < 150; ++seed) {
    const Optimized once =
        optimize(ProgramWriter(rules_, seed).random_program(20), rules_, tables_, {},
                 seed % 5 == 0 ? Checks::InterpretAndValidate : Checks::Interpret);
    ASSERT_THAT(once.looping, IsEmpty());
    ASSERT_FALSE(HasFailure()) << "seed " << seed;
    for (const auto& entry : once.fired) rewrites += entry.second;
  }
  EXPECT_GT(rewrites, 300U);
}

TEST_P(Shipped, PrintingThenReadingChangesNothing) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    const ir::Module first = read_text(ProgramWriter(rules_, seed).random_program(40), rules_);
    const std::string text = ir::print_module(first);
    const ir::Module second = read_text(text, rules_);
    ASSERT_EQ(ir::print_module(second), text);
    const ir::Function& a = first.functions[0];
    const ir::Function& b = second.functions[0];
    EXPECT_EQ(a.links, b.links);
    EXPECT_TRUE(a.lane_bits == b.lane_bits);
    EXPECT_TRUE(std::ranges::equal(a.values, b.values, [](const auto& x, const auto& y) {
      return x.kind == y.kind && x.type == y.type && x.index == y.index && x.flags == y.flags;
    }));
  }
}

// Features and legality under which a guard has a given truth.
struct Machine {
  void satisfy(const Guard& guard, bool truth, const Instance& instance, unsigned choice) {
    const bool needs_all = (guard.kind == Guard::Kind::And) == truth;
    if (guard.kind == Guard::Kind::Feature && truth) features.insert(guard.index);
    if (guard.kind == Guard::Kind::Legal && !truth)
      illegal.emplace(guard.index, instance[guard.types[0]]);
    for (std::size_t i = 0; i < guard.operands.size(); ++i) {
      if (!needs_all && i != choice % guard.operands.size()) continue;
      satisfy(guard.operands[i], truth != (guard.kind == Guard::Kind::Not), instance, choice / 2);
    }
  }

  runtime::Settings settings(const RuleSet& rules) const {
    runtime::Settings made;
    for (const std::uint32_t feature : features)
      made.features.emplace_back(rules.features[feature].name);
    made.is_legal = [this](const runtime::Form& form) {
      return !illegal.contains({form.op, form.result});
    };
    return made;
  }

  std::set<std::uint32_t> features;
  std::set<std::pair<OpId, Type>> illegal;
};

// Each rule runs alone, so that the test does not depend on which of two rules comes first.
TEST_P(Shipped, EveryRuleFiresOnItsOwnPattern) {
  ASSERT_EQ(tables_.rules.size, rules_.rules.size());
  std::vector<std::string> silent;
  for (std::uint32_t index = 0; index < rules_.rules.size(); ++index) {
    const Rule& rule = rules_.rules[index];
    std::vector<runtime::Rewrite> own;
    std::ranges::copy_if(tables_.rewrites, std::back_inserter(own),
                         [&](const auto& rewrite) { return rewrite.rule == index; });
    runtime::Tables alone = tables_;
    alone.rewrites = runtime::slice_of(own);
    const std::vector<Instance> instances = instances_of(rules_, rule.body, kFewInstances);
    bool has_fired = false;
    for (unsigned seed = 0; seed < 400 && !has_fired; ++seed) {
      const Instance& instance = instances[(seed + index) % instances.size()];
      const std::string program = ProgramWriter(rules_, seed).witness(rule, instance);
      if (program.empty()) continue;
      Machine machine;
      machine.satisfy(rule.guard, true, instance, seed / instances.size());
      const Optimized result = optimize(program, rules_, alone, machine.settings(rules_),
                                        rule.is_approximate ? Checks::None : Checks::Interpret);
      has_fired = !result.fired.empty();
    }
    if (!has_fired) silent.push_back(rule.name);
  }
  EXPECT_EQ(silent, std::vector<std::string>());
}

INSTANTIATE_TEST_SUITE_P(, Shipped, testing::Values("core", "llvm", "spirv"),
                         [](const auto& dialect) { return dialect.param; });

}  // namespace
}  // namespace surefold
