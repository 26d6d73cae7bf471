#include "validate/window.hpp"

#include <algorithm>
#include <deque>
#include <queue>

#include "prove/obligation.hpp"

namespace surefold {
namespace {

using ir::ValueId;

// Also bounds the recursion.
constexpr std::size_t kMostOpenValues = 1500;

bool is_operation(const ir::Function& function, ValueId id) {
  return function.values[id].kind == ir::Kind::Operation;
}

}  // namespace

Window::Window(const FunctionPair& pair, ValueId old_root, ValueId new_root, Depths depths)
    : pair_(pair),
      old_root_(old_root),
      new_root_(new_root),
      semantics_(pair.rules, arena_, Choices::Free) {
  std::vector<std::pair<ValueId, unsigned>> seeds = {{new_root, 0}};
  open_before(depths.before, seeds);
  open_after(depths.after, seeds);
}

// Adds to `seeds` the new values that the old side refers to, each with its distance.
void Window::open_before(unsigned depth, std::vector<std::pair<ValueId, unsigned>>& seeds) {
  for (std::deque<std::pair<ValueId, unsigned>> queue = {{old_root_, 0}}; !queue.empty();
       queue.pop_front()) {
    const auto [id, distance] = queue.front();
    if (!is_operation(pair_.before, id) || old_open_.contains(id)) continue;
    seeds.emplace_back(pair_.history.successors[id], distance);
    const bool stops = distance >= depth && (pair_.is_refined[id] || distance >= 8 * depth);
    if (stops || old_open_.size() == kMostOpenValues) {
      is_cut_ = true;
      continue;
    }
    old_open_.insert(id);
    for (const ValueId operand : pair_.before.operands(id))
      queue.emplace_back(operand, distance + 1);
  }
}

// All the instructions that stand in one old one's place are one level.
void Window::open_after(unsigned depth, const std::vector<std::pair<ValueId, unsigned>>& seeds) {
  using Entry = std::pair<unsigned, ValueId>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  for (const auto& [id, distance] : seeds) queue.emplace(distance, id);
  while (!queue.empty()) {
    const auto [distance, id] = queue.top();
    queue.pop();
    if (!is_operation(pair_.after, id) || new_open_.contains(id)) continue;
    if (distance >= depth || new_open_.size() == kMostOpenValues) {
      is_cut_ = true;
      continue;
    }
    new_open_.insert(id);
    for (const ValueId operand : pair_.after.operands(id)) {
      const bool is_sibling = pair_.history.origins[operand] == pair_.history.origins[id];
      queue.emplace(distance + (is_sibling ? 0 : 1), operand);
    }
  }
}

Outcome Window::apply(const ir::Function& function, ValueId id,
                      const Value& (Window::*value_of)(ValueId)) {
  const ir::Instruction& instruction = function.values[id];
  std::vector<Value> operands;
  for (const ValueId operand : function.operands(id))
    operands.push_back((this->*value_of)(operand));
  return semantics_.apply(instruction.index, operands, instruction.type,
                          semantics_.flag_term(instruction.flags));
}

Value Window::leaf(const ir::Function& function, ValueId id) {
  const Type type = function.values[id].type;
  if (function.values[id].kind != ir::Kind::Constant)
    return semantics_.input(type, pair_.rules.has_poison);
  Value constant{type, {}};
  for (const Wide lane : function.lanes(id))
    constant.lanes.push_back({arena_.constant(type.width, lane)});
  return constant;
}

const Value& Window::new_value(ValueId id) {
  if (const auto found = new_values_.find(id); found != new_values_.end()) return found->second;
  Value value = new_open_.contains(id)
                    ? semantics_.choose(apply(pair_.after, id, &Window::new_value))
                    : leaf(pair_.after, id);
  return new_values_.emplace(id, std::move(value)).first->second;
}

// Where an old instruction has a choice, it chooses what its successor gave.
const Value& Window::old_value(ValueId id) {
  if (const auto found = old_values_.find(id); found != old_values_.end()) return found->second;
  const ValueId successor = pair_.history.successors[id];
  if (!old_open_.contains(id)) {
    if (pair_.is_refined[id]) return new_value(successor);
    return old_values_.emplace(id, leaf(pair_.before, id)).first->second;
  }
  Outcome outcome = apply(pair_.before, id, &Window::old_value);
  old_undefined_ = arena_.either(old_undefined_, outcome.undefined);
  for (const Freedom& freedom : outcome.freedoms) {
    TermId& bits = outcome.value.lanes[freedom.lane].bits;
    const TermId given = new_value(successor).lanes[freedom.lane].bits;
    const TermId suits =
        freedom.alternative == kNoTerm ? kTrue : arena_.equal(freedom.alternative, given);
    bits = arena_.select(arena_.both(freedom.condition, suits), given, bits);
  }
  return old_values_.emplace(id, std::move(outcome.value)).first->second;
}

TermId Window::breaks_value() {
  const Value& old = old_value(old_root_);
  return breaks_refinement(arena_, {old, {}, old_undefined_}, new_value(new_root_), kFalse);
}

TermId Window::adds_undefined() {
  old_value(old_root_);
  const TermId undefined = apply(pair_.after, new_root_, &Window::new_value).undefined;
  return arena_.both(undefined, arena_.negation(old_undefined_));
}

}  // namespace surefold
