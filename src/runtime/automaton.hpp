// A bottom-up tree automaton over the patterns, built as programs call for it.
//
// A value's state is its type and the inner parts of patterns that it matches. An instruction's
// state, and the rules that may apply to it, follow from its operation and its operands' states in
// one table look-up. Each operation first maps a state to a class that keeps only what its own
// patterns ask about, so few transitions are distinct.
//
// Working a transition out on first use costs a scan of one signature's items. In return nothing
// can explode, the generated tables hold no transitions, and the alphabet can afford every type,
// every literal and every condition on a single constant, for just the rules whose features are on.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "interner.hpp"
#include "routines.hpp"
#include "settings.hpp"

namespace surefold::runtime {

using StateId = std::uint32_t;

// Phases from the eighth on share a bit.
constexpr std::uint8_t phase_bits(std::uint32_t phases) {
  return static_cast<std::uint8_t>((phases & 0x7f) | (phases > 0x7f ? 0x80 : 0));
}

struct Candidate {
  const Rewrite* rewrite;
  std::uint32_t phases;
  std::uint8_t overlap;
  std::uint8_t copies;  // how many lanes a lane-wise rule covers at once; otherwise 1
};

struct Transition {
  StateId state;
  std::uint8_t reach;  // how many levels above it a pattern can start
  bool is_foldable;

  std::uint64_t phases;  // for each set of Overlap bits, a byte of phases in which a rule may apply
  Range candidates;      // earliest rule first
  const Signature* signature;  // that serves it, if any
};

class Automaton {
 public:
  Automaton(const Tables& tables, const Settings& settings)
      : tables_(tables),
        filter_(tables, settings),
        runner_(tables),
        items_(tables.items.size),
        ops_(tables.ops.size) {
    for (const Rewrite& rewrite : tables.rewrites) {
      if (!filter_.may_apply(rewrite)) continue;
      used_phases_ |= tables.rules[rewrite.rule].phases;
      Range& rewrites = items_[rewrite.item].rewrites;
      const auto index = static_cast<std::uint32_t>(&rewrite - tables.rewrites.data);
      if (rewrites.count == 0) rewrites.first = index;
      rewrites.count = index + 1 - rewrites.first;
      mark_operands(rewrite.item, 1);
    }
    marks_.resize(tables.items.size);
    marks_[0] = ~std::uint32_t{0};
    opaque_state(Type{});  // state 0, of the operands that an instruction lacks
  }

  std::uint32_t used_phases() const { return used_phases_; }
  // Those in which some candidate so far applies that does not in the used phase before.
  std::uint32_t phases_with_new_rules() const { return phases_with_new_rules_; }
  Slice<Candidate> candidates(const Transition& transition) const {
    return slice_of(candidates_)[transition.candidates];
  }

  bool matches(StateId state, std::uint32_t item) const {
    bool is_found = item == 0;
    for (const std::uint32_t held : items_of(state)) is_found |= held == item;
    return is_found;
  }

  StateId opaque_state(Type type) {
    if (type != last_opaque_type_ || states_.empty()) {
      last_opaque_type_ = type;
      last_opaque_state_ = state_of(type, false, {});
    }
    return last_opaque_state_;
  }

  StateId constant_state(Type type, Slice<Wide> lanes) {
    found_.clear();
    for (const ConstantItems& group : tables_.constant_items) {
      if (group.element != type.element()) continue;
      for (std::uint32_t i = group.tests.first; i < group.tests.first + group.tests.count; ++i) {
        if (items_[i].reach != 0 && passes(tables_.items[i].index, lanes)) found_.push_back(i);
      }
      find_literals(tables_.items[group.literals], lanes);
    }
    return state_of(type, true, found_);
  }

  // There are at least three operands; those that the instruction lacks have state 0.
  std::uint32_t step(std::uint32_t op, Type type, Slice<StateId> operands) {
    std::uint32_t rest = class_of(op, operands[2]);
    for (std::uint32_t i = 3; i < operands.size; ++i) {
      rest = tails_.intern(rest, class_of(op, operands[i]));
    }
    // A class belongs to one operation, so the key need not name it.
    const std::uint32_t number = transition_numbers_.intern(
        pair_of(class_of(op, operands[0]), class_of(op, operands[1])), pair_of(rest, type.key()));
    if (number == transitions_.size()) add_transition(op, type, operands);
    return number;
  }
  const Transition& transition(std::uint32_t number) const { return transitions_[number]; }

  std::uint32_t class_of(std::uint32_t op, StateId state) {
    const std::vector<std::uint32_t>& classes = ops_[op].classes;
    return state < classes.size() && classes[state] != kNone ? classes[state]
                                                             : add_class(op, state);
  }

 private:
  struct ItemUse {
    Range rewrites;          // of which it is the root
    std::uint8_t reach = 0;  // its greatest depth in a pattern
  };
  struct OpUse {
    std::vector<std::uint32_t> classes;   // by state
    std::vector<std::uint32_t> operands;  // the items that its items have as operands
    bool is_sorted = false;
  };
  struct State {
    Type type;
    bool is_constant = false;
    Range items;
  };

  Slice<std::uint32_t> items_of(StateId state) const {
    return slice_of(state_items_)[states_[state].items];
  }
  Slice<std::uint32_t> operands_of(const Item& item) const {
    return tables_.indices[Range{item.index, item.count}];
  }

  void mark_operands(std::uint32_t parent, unsigned depth) {
    const Item& item = tables_.items[parent];
    if (item.kind != Item::Kind::Instruction) return;
    for (const std::uint32_t operand : operands_of(item)) {
      if (operand == 0) continue;
      ops_[item.op].operands.push_back(operand);
      if (items_[operand].reach >= std::min(depth, 255U)) continue;
      items_[operand].reach = static_cast<std::uint8_t>(depth);
      mark_operands(operand, depth + 1);
    }
  }

  bool passes(std::uint32_t test, Slice<Wide> lanes) {
    return test == kNone || std::all_of(lanes.begin(), lanes.end(), [&](Wide lane) {
             std::uint64_t word = low_half(lane);
             runner_.run(tables_.routines[test], &word, &word);
             return word != 0;
           });
  }

  void find_literals(Slice<Item> literals, Slice<Wide> lanes) {
    const auto lane_of = [&](const Item& item, std::uint32_t lane) {
      const LiteralLane& bits = tables_.literals[item.index + (item.count == 1 ? 0 : lane)];
      return join_halves(bits.high, bits.low);
    };
    const Item* item = std::partition_point(literals.begin(), literals.end(), [&](const Item& at) {
      return lane_of(at, 0) < lanes[0];
    });
    for (; item != literals.end() && lane_of(*item, 0) == lanes[0]; ++item) {
      const auto index = static_cast<std::uint32_t>(item - tables_.items.data);
      bool is_equal = items_[index].reach != 0 && (item->count == 1 || item->count == lanes.size);
      for (std::uint32_t i = 1; is_equal && i < lanes.size; ++i) {
        is_equal = lane_of(*item, i) == lanes[i];
      }
      if (is_equal) found_.push_back(index);
    }
  }

  static std::uint32_t head_of(Type type, bool is_constant) {
    return type.key() << 1 | (is_constant ? 1 : 0);
  }

  StateId state_of(Type type, bool is_constant, const std::vector<std::uint32_t>& items) {
    const StateId state = state_numbers_.intern(head_of(type, is_constant), items);
    if (state >= states_.size()) states_.resize(state + 1);
    if (states_[state].type == Type{}) {
      states_[state] = {type, is_constant, {slice_of(state_items_).size, slice_of(items).size}};
      state_items_.insert(state_items_.end(), items.begin(), items.end());
    }
    return state;
  }

  [[gnu::noinline]] std::uint32_t add_class(std::uint32_t op, StateId state) {
    OpUse& use = ops_[op];
    if (!use.is_sorted) {
      std::sort(use.operands.begin(), use.operands.end());
      use.operands.erase(std::unique(use.operands.begin(), use.operands.end()), use.operands.end());
      use.is_sorted = true;
    }
    found_.assign(1, op);
    for (const std::uint32_t item : items_of(state)) {
      if (std::binary_search(use.operands.begin(), use.operands.end(), item)) {
        found_.push_back(item);
      }
    }
    use.classes.resize(states_.size(), kNone);
    return use.classes[state] = class_numbers_.intern(
               head_of(states_[state].type, states_[state].is_constant), found_);
  }

  // With `copies` above 1, the signature of one lane.
  const Signature* find_signature(std::uint32_t op, Type type, Slice<StateId> operands,
                                  unsigned copies) const {
    const auto is_same = [&](Type listed, Type actual) {
      return listed.element() == actual.element() && listed.lanes * copies == actual.lanes &&
             (copies == 1 || !listed.is_vector());
    };
    for (const std::uint32_t index : tables_.indices[tables_.ops[op].signatures]) {
      const Signature& signature = tables_.signatures[index];
      const Slice<Type> types = tables_.types[signature.operands];
      bool is_match = types.size == operands.size && is_same(signature.result, type);
      for (std::uint32_t i = 0; is_match && i < types.size; ++i) {
        is_match = is_same(types[i], states_[operands[i]].type);
      }
      if (is_match) return &signature;
    }
    return nullptr;
  }

  // `marks_` has bit n set for each item that operand n matches.
  bool accepts(const Item& item, bool is_commutative) const {
    const Slice<std::uint32_t> operands = operands_of(item);
    std::uint32_t all = 1;
    for (std::uint32_t i = 2; i < operands.size; ++i) all &= marks_[operands[i]] >> i;
    if (operands.size < 2) return operands.size == 0 || (marks_[operands[0]] & 1) != 0;
    const std::uint32_t a = marks_[operands[0]];
    const std::uint32_t b = marks_[operands[1]];
    return (all & ((a & b >> 1) | (is_commutative ? b & a >> 1 : 0))) != 0;
  }

  void scan(const Signature& signature, unsigned copies, Transition& transition) {
    const bool is_commutative = tables_.ops[signature.op].is_commutative;
    const Range range = signature.items;
    for (std::uint32_t i = range.first; i < range.first + range.count; ++i) {
      if (!accepts(tables_.items[i], is_commutative)) continue;
      if (items_[i].reach != 0) found_.push_back(i);
      transition.reach = std::max(transition.reach, items_[i].reach);
      for (const Rewrite& rewrite : tables_.rewrites[items_[i].rewrites]) {
        const std::uint32_t phases = filter_.phases(rewrite, copies);
        if (phases == 0) continue;
        // The sum carries each phase's bit across the unused ones, to the next that is used.
        phases_with_new_rules_ |= phases & ~((phases << 1) + ~used_phases_);
        const std::uint8_t needed = tables_.rules[rewrite.rule].overlap;
        candidates_.push_back({&rewrite, phases, needed, static_cast<std::uint8_t>(copies)});
        for (unsigned overlap = needed; overlap < 8; overlap = (overlap + 1) | needed) {
          transition.phases |= std::uint64_t{phase_bits(phases)} << overlap * 8;
        }
      }
    }
  }

  [[gnu::noinline]] void add_transition(std::uint32_t op, Type type, Slice<StateId> operands) {
    while (operands.size > 0 && operands[operands.size - 1] == 0) --operands.size;
    Transition transition{};
    transition.is_foldable = operands.size > 0;
    transition.candidates.first = slice_of(candidates_).size;
    for (std::uint32_t i = 0; i < operands.size; ++i) {
      transition.is_foldable &= states_[operands[i]].is_constant;
      for (const std::uint32_t item : items_of(operands[i])) marks_[item] |= 1U << i % 32;
    }
    found_.clear();
    const auto scan_at = [&](unsigned copies) {
      const Signature* signature = find_signature(op, type, operands, copies);
      if (signature == nullptr) return;
      transition.signature = signature;

      scan(*signature, copies, transition);
    };
    scan_at(1);
    if (type.is_vector() && tables_.ops[op].is_lanewise) scan_at(type.lanes);
    for (const StateId operand : operands) {
      for (const std::uint32_t item : items_of(operand)) marks_[item] = 0;
    }
    if (transition.is_foldable) transition.phases = ~std::uint64_t{0};
    transition.state = state_of(type, false, found_);
    transition.candidates.count = slice_of(candidates_).size - transition.candidates.first;
    std::sort(
        candidates_.begin() + transition.candidates.first, candidates_.end(),
        [](const Candidate& a, const Candidate& b) { return a.rewrite->rule < b.rewrite->rule; });
    transitions_.push_back(transition);
  }

  const Tables& tables_;
  RuleFilter filter_;
  RoutineRunner runner_;
  std::uint32_t used_phases_ = 0;
  std::uint32_t phases_with_new_rules_ = 0;
  std::vector<ItemUse> items_;
  std::vector<OpUse> ops_;

  Interner state_numbers_;
  Interner class_numbers_;
  Interner tails_;
  Interner transition_numbers_;
  std::vector<State> states_;
  std::vector<std::uint32_t> state_items_;
  std::vector<Transition> transitions_;
  std::vector<Candidate> candidates_;
  Type last_opaque_type_;
  StateId last_opaque_state_ = 0;

  std::vector<std::uint32_t> marks_;
  std::vector<std::uint32_t> found_;
};

}  // namespace surefold::runtime
