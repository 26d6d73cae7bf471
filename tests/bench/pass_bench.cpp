// Times a compiled pass on a .sir file: Mesa's main pass for the dialect `nir`, and otherwise the
// shipped database. Each function is copied just before it is timed, so a small one is in the
// cache, as it is in a real compile. Prints nanoseconds for each operation, as JSON.
// usage: pass_bench FILE [RUNS]
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "hosts/native/native_pass.hpp"
#include "hosts/native/shipped.hpp"
#include "import/load.hpp"
#include "ir/reader.hpp"
#include "support/clock.hpp"
#include "support/files.hpp"

const surefold::runtime::Tables* mesa_tables();

namespace surefold {
namespace {

const runtime::Tables& tables_for(const std::string& dialect) {
#ifdef SUREFOLD_HAS_MESA_TABLES
  if (dialect == "nir") return *mesa_tables();
#endif
  if (const runtime::Tables* shipped = shipped_tables(dialect)) return *shipped;
  throw InputError("no pass is compiled in for the dialect " + dialect);
}

struct Timing {
  double seconds = 0;
  std::size_t operations = 0;

  void add(NativePass& pass, ir::Function& function) {
    operations += function.operations().size();
    const Stopwatch watch;
    if (!pass.run(function).empty()) throw InputError("the rules loop");
    seconds += watch.seconds();
  }
  double nanoseconds() const { return 1e9 * seconds / static_cast<double>(operations); }
};

double median(std::vector<Timing> timings) {
  std::ranges::sort(timings, {}, &Timing::seconds);
  return timings[timings.size() / 2].nanoseconds();
}

void time_pass(const std::string& path, int runs) {
  const Source source = read_source(path);
  const RuleSet rules = std::move(load_rules({}, {ir::named_dialect(*source)}).front());
  const ir::Module module = ir::read_module(source, rules);
  const Stopwatch constructing;
  NativePass pass(rules, tables_for(rules.dialect), {});
  const double start_up = constructing.seconds();
  std::vector<Timing> whole(runs);
  std::vector<Timing> settled(runs);
  for (int run = 0; run < runs; ++run) {
    for (const ir::Function& original : module.functions) {
      ir::Function function = original;
      whole[run].add(pass, function);
      settled[run].add(pass, function);
    }
  }
  fmt::print(R"({{"instructions_in": {}, "instructions_out": {}, "to_fixed_point_ns": {:.1f}, )"
             R"("nothing_matches_ns": {:.1f}, "first_run_ns": {:.1f}}})"
             "\n",
             whole[0].operations, settled[0].operations, median(whole), median(settled),
             Timing{whole[0].seconds + start_up, whole[0].operations}.nanoseconds());
}

}  // namespace
}  // namespace surefold

int main(int argc, char** argv) try {
  if (argc < 2) throw surefold::InputError("usage: pass_bench FILE [RUNS]");
  surefold::time_pass(argv[1], argc > 2 ? std::max(std::atoi(argv[2]), 1) : 9);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 2;
}
