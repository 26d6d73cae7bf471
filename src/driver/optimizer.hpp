// The pass that `opt` applies: the compiled-in one, or one made from the user's rules.
#pragma once

#include <string>
#include <vector>

#include "bootstrap/pass_options.hpp"
#include "hosts/statistics.hpp"
#include "ir/module.hpp"

namespace surefold {

class Optimizer {
 public:
  Optimizer(const PassOptions& options, const std::string& dialect)
      : options_(options), input_(options, dialect) {}

  const PassInput& input() const { return input_; }

  // Proves the rules, unless the build has. The rest needs this to have gone well.
  ExitStatus prepare();
  const runtime::Tables& tables() const { return tables_; }

  // Reports faults of validation on standard error. Throws an InputError if the rules loop.
  ExitStatus optimize(ir::Module& module, bool validates, PassStatistics& statistics) const;
  // Throws an InputError that names each form of instruction that the target lacks.
  void check_legality(const ir::Module& module) const;

 private:
  const PassOptions& options_;
  PassInput input_;
  GeneratedPass generated_;
  runtime::Tables tables_{};
};

[[noreturn]] void fail_on_loop(Span place, const std::vector<std::string>& rules);

}  // namespace surefold
