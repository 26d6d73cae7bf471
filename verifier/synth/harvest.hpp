// The small expressions that programs are made of, counted.
#pragma once

#include <map>

#include "code/code.hpp"
#include "ir/module.hpp"

namespace surefold {

class Harvest {
 public:
  // Takes each tree of two to four scalar integer operations whose inner ones have no other use.
  void add(const ir::Module& module);

  // The most frequent first. Expressions that differ only in their constants count together, and
  // the most frequent few stand for them all.
  std::vector<Code> most_frequent(std::size_t count) const;

  // Those that the programs have.
  const std::vector<bool>& operations() const { return operations_; }

 private:
  struct Counted {
    Code code;
    std::size_t count = 0;
  };

  void add(const RuleSet& rules, const ir::Function& function, ir::ValueId root,
           std::span<const ir::ValueId> members);

  std::map<std::string, std::map<std::string, Counted>> by_shape_;
  std::vector<bool> operations_;
};

}  // namespace surefold
