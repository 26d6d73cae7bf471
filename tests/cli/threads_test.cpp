// Each command gives on four threads what it gives on one. scripts/test-threads runs these under
// ThreadSanitizer, whose reports change a program's exit status.
#include "cli/program.hpp"

namespace surefold {
namespace {

class Threads : public ProgramTest {
 protected:
  Threads() {
    shell("cp '" SUREFOLD_SOURCE_DIR "'/tests/cases/*.rules .");
    write("a.rules", R"(
      rule same: a - a => 0;
      rule sum: (a & b) + (a | b) => a + b;
      rule power: a * #c => a << ctz(c) if is_pow2(c);
      rule low: a & ~(a - 1) => a & -a;
      rule twice: fneg(fneg(a)) => a;)");
    write("a.sir", R"(func @f(%a: i32, %b: i32) -> i32 {
      %0 = iadd i32 %a, 40
      %1 = iadd i32 %0, 2
      %2 = imul i32 %1, 8
      %3 = ior i32 %2, %b
      %4 = iand i32 %3, %2
      ret %4
    })");
  }

  void expect_alike(const std::string& arguments, int status) const {
    const ProgramRun one = surefold(arguments + " --jobs 1");
    EXPECT_EQ(one.status, status) << one.err;
    EXPECT_NE(one.out, "");
    shell("rm -f c.db");
    for (const char* cache : {"cold", "warm"}) {
      const ProgramRun many = surefold(arguments + " --jobs 4");
      EXPECT_EQ(many.status, status) << cache << many.err;
      EXPECT_EQ(many.out, one.out) << cache;
    }
  }
};

TEST_F(Threads, Check) {
  expect_alike("check refinement.rules miscompiles.rules --timeout 300 --cache c.db", 1);
  expect_alike("check a.rules --engine z3 --widths 4,8 --emit-smt smt --cache c.db", 0);
}

TEST_F(Threads, Gen) { expect_alike("gen a.rules -o /dev/stdout --cache c.db", 0); }

TEST_F(Threads, Opt) { expect_alike("opt a.sir --rules a.rules --validate --cache c.db", 0); }

TEST_F(Threads, Lint) { expect_alike("lint loops.rules --timeout 300 --cache c.db", 1); }

TEST_F(Threads, Explain) { expect_alike("explain patches.rules '*'", 1); }

TEST_F(Threads, Repl) {
  write("script", ":load a.rules\na + 1 => a\n:next\n:fix\n:superopt (a | b) & a\n");
  expect_alike("repl < script", 0);
}

// A smaller search would stay on one thread.
TEST_F(Threads, Superopt) {
  const ProgramRun run =
      surefold("superopt -e 'umin(a@i32, b)' --ops isub,ixor,iand,ult,sext,ishr --jobs 4");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, testing::HasSubstr("cost 5"));
}

TEST_F(Threads, Mine) { expect_alike("mine a.sir --rules a.rules --cache c.db", 0); }

}  // namespace
}  // namespace surefold
