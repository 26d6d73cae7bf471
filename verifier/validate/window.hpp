// The neighbourhood of one value before a pass and one after it, as terms in one arena.
#pragma once

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "ir/module.hpp"
#include "ruleset/semantics.hpp"

namespace surefold {

struct FunctionPair {
  const RuleSet& rules;
  const ir::Function& before;
  const ir::Function& after;
  const ir::History& history;
  std::vector<bool> is_refined;  // for each old value: its successor is known to refine it
};

// How many levels of instructions to look into on each side. Beyond that, an old value is its
// successor where that refines it, and anything else is a free variable.
struct Depths {
  unsigned before;
  unsigned after;
};

class Window {
 public:
  Window(const FunctionPair& pair, ir::ValueId old_root, ir::ValueId new_root, Depths depths);

  // The new value is something that the old one could not have been.
  TermId breaks_value();
  // The new instruction is undefined where nothing that the old one needs is.
  TermId adds_undefined();

  const TermArena& arena() const { return arena_; }
  // Whether a model of either claim is a real counterexample.
  bool is_exact() const { return !is_cut_ && semantics_.applications().empty(); }

 private:
  void open_before(unsigned depth, std::vector<std::pair<ir::ValueId, unsigned>>& seeds);
  void open_after(unsigned depth, const std::vector<std::pair<ir::ValueId, unsigned>>& seeds);
  Outcome apply(const ir::Function& function, ir::ValueId id,
                const Value& (Window::*value_of)(ir::ValueId));
  Value leaf(const ir::Function& function, ir::ValueId id);
  const Value& old_value(ir::ValueId id);
  const Value& new_value(ir::ValueId id);

  const FunctionPair& pair_;
  ir::ValueId old_root_;
  ir::ValueId new_root_;
  TermArena arena_;
  Semantics semantics_;
  std::unordered_set<ir::ValueId> old_open_;
  std::unordered_set<ir::ValueId> new_open_;
  std::unordered_map<ir::ValueId, Value> old_values_;
  std::unordered_map<ir::ValueId, Value> new_values_;
  TermId old_undefined_ = kFalse;
  bool is_cut_ = false;
};

}  // namespace surefold
