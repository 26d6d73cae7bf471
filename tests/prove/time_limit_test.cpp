#include "prove/time_limit.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <csignal>

#include "import/load.hpp"
#include "prove/check.hpp"
#include "prove/worker.hpp"

namespace surefold {
namespace {

Decision never_ends() {
  for (;;) count_steps();
}

TEST(TimeLimit, StopsOnlyTheInnermostEngine) {
  const Decision outer = within(Deadline(3600), [] {
    EXPECT_EQ(within(Deadline(0.001), never_ends).answer, Answer::Unknown);
    enforce_deadline();
    return Decision{Answer::Impossible};
  });
  EXPECT_EQ(outer.answer, Answer::Impossible);
}

std::string obey(const std::string& request) {
  if (request == "hang") pause();
  if (request == "die") raise(SIGKILL);
  if (request == "throw") throw std::bad_alloc();
  return request + request;
}

TEST(Worker, AnswersAgainAfterItHangsOrDies) {
  Worker worker(obey);
  const std::string longer_than_a_socket_holds(1 << 20, 'x');
  for (const std::string mishap : {"hang", "die", "throw"}) {
    EXPECT_EQ(worker.ask(mishap, Deadline(mishap == "hang" ? 0.01 : 3600)), std::nullopt);
    EXPECT_EQ(worker.ask(longer_than_a_socket_holds, Deadline(3600)).value_or("").size(), 2 << 20);
  }
}

// Merely building these circuits would take minutes and gigabytes.
TEST(TimeLimit, HoldsForHugeRulesInEachEngine) {
  for (const auto& [bits, value, step] :
       {std::tuple("i128", "i128", "udiv({0} * {1} + {0}, ushr({1}, 64) | 1)"),
        std::tuple("i64", "f64", "fdiv(ffma({0}, {1}, {0}), fsqrt({1}))")}) {
    std::string text = fmt::format("rule r: let v0 = a@{0} in let v1 = b@{0} in ", value);
    for (int i = 0; i < 200; ++i) {
      text += fmt::format(
          "let v{} = {} in ", i + 2,
          fmt::format(fmt::runtime(step), fmt::format("v{}", i + 1), fmt::format("v{}", i)));
    }
    const RuleSet rules = load_rules_from_text(
        text + fmt::format("bitcast@{}(v201) == 0x123456789abcdef => false;", bits));
    for (const Engine engine : {Engine::Auto, Engine::Z3}) {
      const RuleResult result = CheckedRules(rules, {.solver = {engine, 0.1}}).results().at(0);
      EXPECT_EQ(result.verdict, Verdict::Unknown) << value;
      EXPECT_LT(result.seconds, 10) << value;
    }
  }
}

}  // namespace
}  // namespace surefold
