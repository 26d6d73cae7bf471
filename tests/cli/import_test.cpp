// `import`, `export` and `fmt`, and reading Mesa's script.
#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace surefold {
namespace {

using testing::HasSubstr;
using Convert = ProgramTest;

constexpr const char* kScript = R"py(import argparse
import nir_algebraic
a = 'a'
optimizations = [
   (('iadd', a, 0), a),
   (('imul', a, '#b(is_pos_power_of_two)'), ('ishl', a, ('find_lsb', 'b')), '!options->lower_bitops'),
]
for size in [16, 32]:
    optimizations.append((('ineg', f'a@{size}'), a))
optimizations.append((('brand_new', a), a))
parser = argparse.ArgumentParser()
parser.add_argument('--out', required=True)
with open(parser.parse_args().out, 'w') as f:
    f.write(nir_algebraic.AlgebraicPass("nir_opt_algebraic", optimizations).render())
)py";

// Each rule as `line verdict`.
std::vector<std::string> verdicts(const ProgramRun& run) {
  const nlohmann::json report = nlohmann::json::parse(run.out);
  std::vector<std::string> all;
  for (const nlohmann::json& rule : report["rules"])
    all.push_back(rule["line"].dump() + " " + rule["verdict"].get<std::string>());
  return all;
}

TEST_F(Convert, MesasScriptIsCheckedAtItsOwnLines) {
  write("it's.py", kScript);
  EXPECT_THAT(
      verdicts(surefold("check \"it's.py\" --format json")),
      testing::ElementsAre("5 proved", "6 proved", "9 refuted", "9 refuted", "10 unsupported"));
  write("new.rules", "dialect nir; op brand_new<T: int>(a: T): T = a;");
  EXPECT_EQ(verdicts(surefold("check \"it's.py\" new.rules --format json")).back(), "10 proved");
}

TEST_F(Convert, AFailingScriptIsAnError) {
  write("broken.py", "x = 1\nraise ValueError('no')\n");
  const ProgramRun run = surefold("check broken.py");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("broken.py:2: ValueError"));
}

TEST_F(Convert, ImportAndExportReadBackWithTheSameVerdicts) {
  write("rules.py", kScript);
  EXPECT_THAT(
      surefold("import rules.py").out,
      HasSubstr(
          "imul(a, #b) => ishl(a, find_lsb(b)) if is_pos_power_of_two(b) when !lower_bitops;"));
  ASSERT_EQ(surefold("import rules.py -o text.rules").status, 0);
  ASSERT_EQ(surefold("export rules.py -o table.json").status, 0);
  for (const std::string file : {"text.rules", "table.json"}) {
    EXPECT_THAT(surefold("check " + file).out, HasSubstr("2 proved, 2 refuted, 1 unsupported"));
  }
  const nlohmann::json rule = nlohmann::json::parse(read("table.json"))["rules"][0];
  EXPECT_EQ(rule["pattern"]["op"], "iadd");
  EXPECT_EQ(rule["instances"].size(), 5);
}

TEST_F(Convert, FmtPrintsChecksAndRewrites) {
  write("a.rules", "rule  r:a+0=>a ;// why\r\n");
  EXPECT_EQ(surefold("fmt a.rules").out, "rule r: a + 0 => a;  // why\n");
  EXPECT_EQ(surefold("fmt --check .").status, 1);
  EXPECT_EQ(surefold("fmt --write a.rules").status, 0);
  EXPECT_EQ(surefold("fmt --check .").status, 0);

  write("b.rules", "rule r: a +;");
  EXPECT_EQ(surefold("fmt --write b.rules").status, 2);
  EXPECT_EQ(read("b.rules"), "rule r: a +;");
}

}  // namespace
}  // namespace surefold
