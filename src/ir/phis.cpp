#include "ir/phis.hpp"

#include <algorithm>
#include <numeric>

namespace surefold::ir {
namespace {

bool are_same(const Function& function, ValueId a, ValueId b) {
  return a == b ||
         (function.values[a].kind == Kind::Constant && function.values[b].kind == Kind::Constant &&
          std::ranges::equal(function.lanes(a), function.lanes(b)));
}

void forward_single_values(Function& function) {
  std::vector<ValueId> successors(function.values.size());
  std::iota(successors.begin(), successors.end(), 0);
  const auto resolve = [&](ValueId id) {
    while (successors[id] != id) id = successors[id];
    return id;
  };
  const runtime::DominatorTree tree = function.dominator_tree();
  for (const BlockId block : tree.preorder()) {
    for (const ValueId id : function.blocks[block].code) {
      if (function.values[id].kind != Kind::Phi || !tree.is_reachable(block)) break;
      ValueId only = id;
      const bool is_single = std::ranges::all_of(function.operands(id), [&](ValueId operand) {
        const ValueId incoming = resolve(operand);
        if (only == id) only = incoming;
        return incoming == id || are_same(function, incoming, only);
      });
      if (is_single) successors[id] = only;
    }
  }
  std::ranges::transform(successors, successors.begin(), resolve);
  function.redirect(successors);
}

std::vector<bool> find_live(const Function& function) {
  std::vector<bool> is_live(function.values.size());
  std::vector<ValueId> pending;
  for (const Block& block : function.blocks) {
    std::ranges::copy_if(block.code, std::back_inserter(pending),
                         [&](ValueId id) { return function.values[id].kind > Kind::Phi; });
  }
  while (!pending.empty()) {
    const ValueId id = pending.back();
    pending.pop_back();
    if (is_live[id]) continue;
    is_live[id] = true;
    pending.insert(pending.end(), function.operands(id).begin(), function.operands(id).end());
  }
  return is_live;
}

}  // namespace

bool simplify_phis(Function& function) {
  forward_single_values(function);
  const std::vector<bool> is_live = find_live(function);
  std::size_t removed = 0;
  for (Block& block : function.blocks) {
    removed += std::erase_if(block.code, [&](ValueId id) { return !is_live[id]; });
  }
  return removed > 0;
}

}  // namespace surefold::ir
