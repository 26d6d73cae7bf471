// A pass made from random proved rules must keep what programs compute.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "gen/generate.hpp"
#include "hosts/pass_fixture.hpp"
#include "hosts/program_writer.hpp"
#include "prove/random_terms.hpp"
#include "ruleset/instances.hpp"
#include "soundness/batch.hpp"
#include "soundness/random_rules.hpp"

namespace surefold {
namespace {

constexpr unsigned kProgramsPerRule = 4;

// Each rule runs alone, since random rules often undo one another.
unsigned rewrites_by_only_rule(const RuleSet& rules, runtime::Tables tables,
                               std::mt19937_64& random) {
  const Rule& rule = rules.rules.front();
  std::vector<runtime::Rewrite> own;
  std::ranges::copy_if(tables.rewrites, std::back_inserter(own), [&](const auto& rewrite) {
    return tables.rules[rewrite.rule].name == rule.name;
  });
  tables.rewrites = runtime::slice_of(own);
  SCOPED_TRACE(rule.span.file->line(rule.span.file->position(rule.span.offset).line));
  const std::vector<Instance> instances = instances_of(rules, rule.body, kFewInstances);
  unsigned rewrites = 0;
  for (unsigned seed = 0; seed < kProgramsPerRule && can_fire(rule); ++seed) {
    ProgramWriter writer(rules, random());
    const std::string program = seed % 2 == 0
                                    ? writer.witness(rule, instances[random() % instances.size()])
                                    : writer.random_program(8);
    if (program.empty()) continue;
    rewrites += optimize(program, rules, tables, {}, Checks::Interpret).fired.size();
  }
  return rewrites;
}

class RandomPasses : public testing::TestWithParam<std::string> {};

TEST_P(RandomPasses, KeepWhatProgramsCompute) {
  const LoadOptions options{.dialect = GetParam(), .widths = {7, 8, 16, 32, 64}};
  const std::string heading = imports_of_every_processor(GetParam());
  const RuleSet dialect = load_rules_from_text(heading, options);
  RandomRules maker(dialect);
  Transfers transfers;
  std::mt19937_64 random(GTEST_FLAG_GET(random_seed));
  unsigned rewrites = 0;
  for (unsigned round = 0; round < rounds(1); ++round) {
    Batch batch{heading};
    for (const OpId focus : maker.instructions()) {
      batch.lines.push_back(fmt::format("rule r{}: {};", focus, maker.make(focus, random)));
    }
    const RuleSet rules = load_well_typed(batch, options);
    const CheckedRules checked(rules, {.solver = {.timeout_seconds = 0.05}, .jobs = 1});
    const PassTables tables = generate_tables(checked, transfers);
    RuleSet alone = rules;
    for (const Rule* rule : checked.proved()) {
      const bool can_run = std::ranges::all_of(rule->body.exprs, [&](const Expr& expr) {
        return expr.kind != ExprKind::Call || ir::is_computable(rules, expr.index);
      });
      alone.rules = {*rule};
      // Seeded apart, so that a rule which times out changes no other's programs.
      std::mt19937_64 own(std::hash<std::string>()(rule->name) + round);
      if (can_run) rewrites += rewrites_by_only_rule(alone, tables.view(), own);
    }
  }
  EXPECT_GT(rewrites, rounds(50));
}

INSTANTIATE_TEST_SUITE_P(Dialects, RandomPasses, testing::Values("core", "llvm", "spirv", "nir"),
                         [](const auto& dialect) { return dialect.param; });

}  // namespace
}  // namespace surefold
