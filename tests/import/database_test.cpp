#include <gmock/gmock.h>

#include "import/load.hpp"
#include "prove/check.hpp"
#include "report/text.hpp"

namespace surefold {
namespace {

void expect_all_proved(const LoadOptions& options) {
  const std::vector<RuleSet> sets = load_rules({}, options);
  ASSERT_EQ(sets.size(), 1);
  const CheckedRules checked(sets[0], {.solver = {.timeout_seconds = 60}});
  EXPECT_GE(checked.results().size(), 200);
  for (std::size_t i = 0; i < checked.results().size(); ++i) {
    const RuleResult& result = checked.results()[i];
    EXPECT_EQ(result.verdict,
              sets[0].rules[i].is_approximate ? Verdict::Approximate : Verdict::Proved)
        << result_text(result);
  }
}

TEST(Database, IsProvedInCore) { expect_all_proved({}); }
TEST(Database, IsProvedInLlvm) { expect_all_proved({.dialect = "llvm"}); }
TEST(Database, IsProvedInSpirv) { expect_all_proved({.dialect = "spirv"}); }
TEST(Database, IsProvedAtOddWidths) { expect_all_proved({.widths = {1, 2, 3, 7, 8, 9}}); }

}  // namespace
}  // namespace surefold
