// Random and mutated rules, on which every way to decide an instance must agree.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "import/corpus.hpp"
#include "import/load.hpp"
#include "import/read.hpp"
#include "lang/printer.hpp"
#include "prove/check.hpp"
#include "prove/ladder.hpp"
#include "prove/obligation.hpp"
#include "prove/random_terms.hpp"
#include "ruleset/instances.hpp"
#include "soundness/batch.hpp"
#include "soundness/mutants.hpp"
#include "soundness/oracles.hpp"
#include "soundness/random_rules.hpp"

namespace surefold {
namespace {

constexpr double kSeconds = 0.2;  // for one engine on one instance
constexpr std::size_t kRulesInBatch = 100;

class Campaign {
 public:
  Campaign(LoadOptions options, std::vector<std::string> context)
      : options_(std::move(options)), context_(std::move(context)) {}

  std::mt19937_64& random() { return random_; }
  unsigned count(const std::string& what) const {
    return tally_.contains(what) ? tally_.at(what) : 0;
  }
  bool has_tried(const std::string& operation) const { return operations_.contains(operation); }

  void run(Batch batch) {
    std::erase_if(batch.lines, [&](const std::string& line) {
      return !seen_.insert(line.substr(line.find(' ', line.find("rule ") + 5))).second;
    });
    const RuleSet rules = load_well_typed(std::move(batch), options_, context_);
    ir::Kernels kernels(rules);
    const CheckedRules checked(rules, {.solver = {Engine::Auto, kSeconds}, .jobs = 1});
    for (std::size_t i = 0; i < rules.rules.size(); ++i) {
      const Rule& rule = rules.rules[i];
      const std::vector<Instance> instances = instances_of(rules, rule.body, 64);
      if (instances.empty() || !rule.unsupported.empty()) continue;
      ++tally_["rules"];
      for (const Expr& expr : rule.body.exprs) {
        if (expr.kind == ExprKind::Call) operations_.insert(rules.operations[expr.index].name);
      }
      const std::size_t narrow = random_() % (1 + random_() % instances.size());
      compare(rules, rule, instances[narrow], checked.results()[i], kernels);
    }
  }

  void print_tally() const {
    for (const auto& [what, number] : tally_) fmt::print("{:>8} {}\n", number, what);
  }

 private:
  void compare(const RuleSet& rules, const Rule& rule, const Instance& instance,
               const RuleResult& result, ir::Kernels& kernels) {
    const Obligation obligation = make_obligation(rules, rule, instance);
    const TermArena& arena = obligation.arena;
    const TermId claim = obligation.violation;
    const Decision unsampled = climb_ladder(arena, claim, Deadline(kSeconds), Sampling::None);
    EXPECT_TRUE(unsampled.answer != Answer::Possible || is_model(arena, claim, unsampled.model));
    const std::map<std::string, Answer> answers = {
        {"the verdict", result.verdict == Verdict::Proved ? Answer::Impossible : Answer::Unknown},
        {"the fast engines", climb_ladder(arena, claim, Deadline(kSeconds)).answer},
        {"the fast engines without samples", unsampled.answer},
        {"Z3 alone", decide(arena, claim, {Engine::Z3, kSeconds}).answer},
        {"trying every input", try_every_input(arena, claim)},
        {"the interpreter", interpret(rules, rule, instance, kernels, random_)}};
    std::map<Answer, std::vector<std::string>> judges;
    for (const auto& [judge, answer] : answers) {
      if (answer == Answer::Unknown) continue;
      judges[answer].push_back(judge);
      ++tally_[(answer == Answer::Possible ? "wrong by " : "right by ") + judge];
    }
    if (result.holds_at_all_widths) ++tally_["right at all widths"];
    const auto by_samples = answers.at("the fast engines");
    if (by_samples == Answer::Impossible && answers.at("Z3 alone") == Answer::Unknown &&
        answers.at("trying every input") == Answer::Unknown) {
      ++tally_["right by the fast engines alone"];
    }
    EXPECT_LT(judges.size(), 2) << fmt::format(
        "{}\nin {} at {}\nis right by {}\nand wrong by {}", rule.span.file->line(result.line),
        rules.dialect, describe(rule, instance), fmt::join(judges[Answer::Impossible], ", "),
        fmt::join(judges[Answer::Possible], ", "));
  }

  LoadOptions options_;
  std::vector<std::string> context_;
  std::mt19937_64 random_{static_cast<unsigned>(GTEST_FLAG_GET(random_seed))};
  std::set<std::string> seen_;
  std::set<std::string> operations_;
  std::map<std::string, unsigned> tally_;
};

// Agreement means little unless both answers are common, from each judge.
void expect_both_answers(const Campaign& campaign) {
  campaign.print_tally();
  for (const std::string answer : {"right by ", "wrong by "}) {
    for (const char* judge : {"the fast engines", "Z3 alone", "the interpreter"}) {
      EXPECT_GT(campaign.count(answer + judge), campaign.count("rules") / 100) << answer << judge;
    }
  }
}

LoadOptions at_many_widths(const std::string& dialect) {
  return {.dialect = dialect, .widths = {1, 2, 3, 4, 5, 7, 8, 16, 32, 64, 128}};
}

void try_mutants(const std::vector<std::string>& paths, const LoadOptions& options,
                 const std::string& heading) {
  const LoadOptions with_syntax{.dialect = options.dialect, .keeps_syntax = true};
  RuleSet originals = std::move(load_rules(paths, with_syntax).at(0));
  std::erase_if(originals.rules, [](const Rule& rule) { return !rule.unsupported.empty(); });
  Campaign campaign(options, heading.empty() ? shipped_rule_files() : std::vector<std::string>());
  while (campaign.count("rules") < rounds(80)) {
    Batch batch{heading};
    for (std::size_t i = 0; i < kRulesInBatch; ++i) {
      syntax::Rule mutant = random_mutant(originals, campaign.random());
      mutant.name.text = fmt::format("r{}", i);
      batch.lines.push_back(to_text(mutant));
    }
    campaign.run(std::move(batch));
  }
  expect_both_answers(campaign);
}

class Soundness : public testing::TestWithParam<std::string> {};

TEST_P(Soundness, RandomRulesOverEveryOperation) {
  const std::string heading = imports_of_every_processor(GetParam());
  const LoadOptions options = at_many_widths(GetParam());
  const RuleSet dialect = load_rules_from_text(heading, options);
  RandomRules maker(dialect);
  Campaign campaign(options, {});
  std::vector<OpId> untried = maker.instructions();
  for (unsigned round = 0; campaign.count("rules") < rounds(150) || !untried.empty(); ++round) {
    ASSERT_TRUE(untried.empty() || round < 20) << dialect.operations[untried[0]].name;
    Batch batch{heading};
    for (const OpId focus : untried.empty() ? maker.instructions() : untried) {
      batch.lines.push_back(
          fmt::format("rule r{}: {};", focus, maker.make(focus, campaign.random())));
    }
    campaign.run(std::move(batch));
    std::erase_if(untried,
                  [&](OpId op) { return campaign.has_tried(dialect.operations[op].name); });
  }
  expect_both_answers(campaign);
}

TEST_P(Soundness, MutatedRules) {
  if (GetParam() != "nir") return try_mutants({}, at_many_widths(GetParam()), "");
  if (!has_corpus()) GTEST_SKIP() << "no corpus";
  try_mutants({corpus_path("mesa/nir_rules.json")}, {.dialect = "nir"}, "from mesa;");
}

TEST(SoundnessOnAlive, MutatedRules) {
  if (!has_corpus()) GTEST_SKIP() << "no corpus";
  try_mutants({corpus_path("alive/addsub.opt"), corpus_path("alive/andorxor.opt"),
               corpus_path("alive/muldivrem.opt"), corpus_path("alive/select.opt")},
              at_many_widths("llvm"), "from alive;");
}

INSTANTIATE_TEST_SUITE_P(Dialects, Soundness, testing::Values("core", "llvm", "spirv", "nir"),
                         [](const auto& dialect) { return dialect.param; });

}  // namespace
}  // namespace surefold
