// A pass over Surefold's own IR.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "ir/kernels.hpp"
#include "ir/module.hpp"
#include "runtime/settings.hpp"

namespace surefold {

namespace runtime {
class Pass;
}

// Told of each change that the rules make to a function.
using RewriteObserver =
    std::function<void(const ir::Function& before, const ir::Function& after, const ir::History&)>;

class NativePass {
 public:
  // Both must outlive the pass. The forms that `settings` is asked about number their operations
  // as `rules` does.
  NativePass(const RuleSet& rules, const runtime::Tables& tables, runtime::Settings settings,
             RewriteObserver observer = {});
  ~NativePass();

  // Returns the names of the rules that loop, if any do.
  std::vector<std::string> run(ir::Function& function);

  // How often each rule that has fired has done so.
  std::map<std::string, std::uint64_t> fired() const;

 private:
  class Adapter;

  std::vector<Wide> fold(const runtime::Form& form, runtime::Slice<Wide> operands);

  const RuleSet& rules_;
  ir::Kernels kernels_;
  RewriteObserver observer_;
  std::vector<std::uint32_t> table_ops_;  // by OpId
  std::vector<OpId> rule_ops_;            // by the tables' number
  std::unique_ptr<runtime::Pass> pass_;
};

}  // namespace surefold
