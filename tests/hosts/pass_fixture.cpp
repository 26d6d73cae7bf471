#include "hosts/pass_fixture.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "gen/generate.hpp"
#include "hosts/native/native_pass.hpp"
#include "hosts/program_writer.hpp"
#include "import/load.hpp"
#include "ir/printer.hpp"
#include "ir/reader.hpp"
#include "validate/validate.hpp"

namespace surefold {
namespace {

constexpr int kInputsTried = 12;

bool is_nan(const ir::LaneValue& lane, unsigned width) {
  return evaluate<Wide>(Primitive::FEq, 1, width, lane.bits, lane.bits) == 0;
}

void expect_same_behaviour(const ir::Module& before, const ir::Module& after) {
  ir::Interpreter old_run(before);
  ir::Interpreter new_run(after);
  old_run.records_stores = new_run.records_stores = true;
  const ir::Function& function = before.functions[0];
  std::mt19937_64 random(function.values.size());
  for (int i = 0; i < kInputsTried; ++i) {
    ir::Lanes arguments = random_arguments(random, function);
    for (ir::LaneValue& lane : arguments)
      lane.is_poison = before.rules->has_poison && random() % 16 == 0;
    const ir::Execution old = old_run.run(function, arguments);
    if (old.undefined_at || old.is_arbitrary_path) continue;
    const ir::Execution made = new_run.run(after.functions[0], arguments);
    ASSERT_FALSE(made.undefined_at);
    ASSERT_TRUE(refines(old.result, made.result, function.result));
    ASSERT_TRUE(std::ranges::equal(old.stores, made.stores, [](const auto& a, const auto& b) {
      return a.address == b.address && a.type == b.type && refines(a.lanes, b.lanes, a.type);
    }));
  }
}

}  // namespace

bool refines(const ir::Lanes& before, const ir::Lanes& after, Type type) {
  return std::ranges::equal(
      before, after, [&](const ir::LaneValue& old, const ir::LaneValue& made) {
        const bool are_nans =
            type.kind == TypeKind::Float && is_nan(old, type.width) && is_nan(made, type.width);
        return old.is_poison ||
               (!made.is_poison && (old.is_arbitrary || old.bits == made.bits || are_nans));
      });
}

const RuleSet& shipped_rules(const std::string& dialect) {
  static std::map<std::string, RuleSet> loaded;
  if (!loaded.contains(dialect)) loaded[dialect] = std::move(load_rules({}, {dialect}).front());
  return loaded[dialect];
}

ir::Module read_text(const std::string& text, const RuleSet& rules) {
  return ir::read_module(std::make_shared<const SourceFile>("test.sir", text), rules);
}

PassTables prove_and_generate(const RuleSet& rules) {
  static Transfers transfers;
  const CheckedRules checked(rules, {});
  EXPECT_EQ(checked.proved().size(), rules.rules.size());
  return generate_tables(checked, transfers);
}

Optimized optimize(const std::string& text, const RuleSet& rules, const runtime::Tables& tables,
                   const runtime::Settings& settings, Checks checks) {
  SCOPED_TRACE(text);
  const ir::Module before = read_text(text, rules);
  ir::Module after = before;
  std::vector<ValidationFault> faults;
  const auto observe = [&](const ir::Function& old, const ir::Function& made,
                           const ir::History& history) {
    std::ranges::move(validate(rules, old, made, history, {}), std::back_inserter(faults));
  };
  NativePass pass(rules, tables, settings,
                  checks == Checks::InterpretAndValidate ? RewriteObserver(observe) : nullptr);
  Optimized result;
  for (ir::Function& function : after.functions) {
    if (result.looping.empty()) result.looping = pass.run(function);
  }
  result.text = ir::print_module(after);
  result.fired = pass.fired();
  SCOPED_TRACE(result.text);
  for (const ValidationFault& fault : faults) {
    ADD_FAILURE() << Diagnostic(fault.span, fault.what,
                                fault.verdict == Verdict::Refuted ? "refuted" : "unknown")
                         .render();
  }
  const ir::Module reread = read_text(result.text, rules);
  if (checks != Checks::None) expect_same_behaviour(before, reread);
  return result;
}

}  // namespace surefold
