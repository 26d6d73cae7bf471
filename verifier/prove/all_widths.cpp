// Sums, constant multiples and bitwise operations can be worked out one bit at a time from the low
// end, with only a small carry kept between bits. So can comparisons, whose answer is ready after
// any bit. That makes a rule a finite automaton that reads one bit of each input a step, and a word
// of n steps is the rule at width n. If no state that it can reach ends in a violation, the rule
// holds at every width.
//
// A select needs its condition before the comparison behind it has ended. Its answer is guessed at
// the start, and only runs whose guesses come true count.
#include "prove/all_widths.hpp"

#include <algorithm>
#include <set>

#include "prove/obligation.hpp"
#include "runtime/primitives.hpp"

namespace surefold {
namespace {

using enum Primitive;

constexpr std::size_t kMostWork = 300'000;  // terms evaluated
constexpr unsigned kMostChoices = 12;       // of input bits, guesses or boolean inputs
constexpr unsigned kLongestLiteral = 60;

class Automaton {
 public:
  Automaton(const TermArena& arena, TermId violation, const OpenWidth& open)
      : arena_(arena), violation_(violation), open_(open), slot_of_(arena.size()) {}

  bool is_safe() { return read_terms() && explore(); }

 private:
  // A carry for each of `serial_`, then the number of steps still needed for the literals to fit.
  using State = std::vector<std::int64_t>;

  bool is_word(TermId id) const { return arena_.width(id) == open_.width; }

  std::optional<std::int64_t> number(TermId id) const {
    if (const auto value = arena_.constant_value(id)) {
      if (*value != 0 && *value != ones(open_.width)) return std::nullopt;
      return *value == 0 ? 0 : -1;
    }
    for (const auto& [term, literal] : open_.literals) {
      if (term != id || bit_length(literal.magnitude) > kLongestLiteral) continue;
      const auto magnitude = static_cast<std::int64_t>(literal.magnitude);
      return literal.negative ? -magnitude : magnitude;
    }
    return std::nullopt;
  }

  bool is_literal(TermId id) const {
    return arena_.constant_value(id) || std::ranges::any_of(open_.literals, [&](const auto& entry) {
             return entry.first == id;
           });
  }

  bool read_terms() {
    for (const TermId id : arena_.reachable({&violation_, 1})) {
      const Term term = arena_[id];
      const bool compares_words = term.arity == 2 && !is_word(id) && is_word(term.operands[0]);
      if (is_float(term.primitive) || (!is_word(id) && term.width != 1)) return false;
      if (is_word(id) || compares_words) {
        if (!read_serial(id, term)) return false;
      } else if (term.arity > 0 && is_word(term.operands[0])) {
        return false;
      }
      if (!is_word(id)) booleans_.push_back(id);
      if (!is_word(id) && term.primitive == Input) slot_of_[id] = boolean_inputs_++;
    }
    return std::max({word_inputs_, boolean_inputs_, static_cast<unsigned>(guessed_.size())}) <=
           kMostChoices;
  }

  bool read_serial(TermId id, Term term) {
    std::int64_t constant = 0;
    auto& [a, b, unused] = term.operands;
    if (term.primitive == Mul && is_literal(a)) std::swap(a, b);
    if (term.primitive == Mul || is_literal(id)) {
      const std::optional<std::int64_t> value = number(term.primitive == Mul ? b : id);
      if (!value) return false;
      constant = *value;
      if (term.primitive != Mul) term.primitive = Constant;
    } else if (term.primitive == Input) {
      slot_of_[id] = word_inputs_++;
    } else if (term.primitive == Select || term.primitive == Zext || term.primitive == Sext) {
      if (std::ranges::find(guessed_, a) == guessed_.end()) guessed_.push_back(a);
    } else {
      constexpr std::array kSerial = {Add, Sub, And, Or, Xor, Not, Eq, Ult, Slt};
      if (std::ranges::find(kSerial, term.primitive) == kSerial.end()) return false;
    }
    serial_.push_back({id, term, constant});
    return true;
  }

  bool explore() {
    for (unsigned guesses = 0; guesses >> guessed_.size() == 0; ++guesses) {
      values_.assign(arena_.size(), 0);
      for (std::size_t i = 0; i < guessed_.size(); ++i) values_[guessed_[i]] = guesses >> i & 1;
      guesses_ = values_;
      endings_.clear();
      std::set<State> seen = {start()};
      for (std::vector<const State*> open = {&*seen.begin()}; !open.empty();) {
        const State& state = *open.back();
        open.pop_back();
        for (unsigned bits = 0; bits >> word_inputs_ == 0; ++bits) {
          const auto [next, is_new] = seen.insert(step(state, bits));
          if (is_new) open.push_back(&*next);
          if (work_ > kMostWork || (next->back() == 0 && ends_in_violation())) return false;
        }
      }
    }
    return true;
  }

  State start() const {
    State state;
    for (const auto& [id, term, constant] : serial_) {
      const std::int64_t guess = term.arity == 1 ? guesses_[term.operands[0]] : 0;
      state.push_back(term.primitive == Constant ? constant
                      : term.primitive == Zext   ? guess
                      : term.primitive == Sext   ? -guess
                                                 : term.primitive == Eq);
    }
    unsigned narrowest = 1;
    for (const auto& [term, literal] : open_.literals) {
      if (literal.is_cut) continue;
      narrowest = std::max(narrowest, literal.negative && literal.magnitude != 0
                                          ? bit_length(literal.magnitude - 1) + 1
                                          : bit_length(literal.magnitude));
    }
    state.push_back(narrowest);
    return state;
  }

  // Leaves in `values_` each word's new bit, and each comparison's answer if that bit is the last.
  State step(State state, unsigned bits) {
    work_ += serial_.size() + 1;
    for (std::size_t i = 0; i < serial_.size(); ++i) {
      const auto& [id, term, constant] = serial_[i];
      const std::int64_t a = term.arity > 0 ? values_[term.operands[0]] : 0;
      const std::int64_t b = term.arity > 1 ? values_[term.operands[1]] : 0;
      std::int64_t& carry = state[i];
      const auto emit = [&](std::int64_t total) {
        carry = total >> 1;
        return total & 1;
      };
      std::int64_t& out = values_[id];
      switch (term.primitive) {
        case Input: out = bits >> slot_of_[id] & 1; break;
        case Add: out = emit(carry + a + b); break;
        case Sub: out = emit(carry + a - b); break;
        case Mul: out = emit(carry + a * constant); break;
        case Constant:
        case Zext:
        case Sext: out = emit(carry); break;
        case Select: out = guesses_[term.operands[0]] != 0 ? b : values_[term.operands[2]]; break;
        case Eq: out = carry = carry != 0 && a == b; break;
        case Ult: out = carry = a == b ? carry : b; break;
        case Slt:
          out = a == b ? carry : a;
          carry = a == b ? carry : b;
          break;
        default:
          out = static_cast<std::int64_t>(evaluate<std::uint64_t>(term.primitive, 1, 1, a, b));
      }
    }
    state.back() = std::max<std::int64_t>(0, state.back() - 1);
    return state;
  }

  bool is_comparison_of_words(const Term& term) const {
    return term.arity == 2 && is_word(term.operands[0]);
  }

  bool ends_in_violation() {
    std::vector<bool> answers;
    for (const auto& [id, term, constant] : serial_) {
      if (!is_word(id)) answers.push_back(values_[id] != 0);
    }
    if (!endings_.insert(std::move(answers)).second) return false;
    for (unsigned bits = 0; bits >> boolean_inputs_ == 0; ++bits) {
      work_ += booleans_.size();
      for (const TermId id : booleans_) values_[id] = boolean_value(id, bits);
      const auto came_true = [&](TermId id) { return values_[id] == guesses_[id]; };
      if (values_[violation_] != 0 && std::ranges::all_of(guessed_, came_true)) return true;
    }
    return false;
  }

  std::int64_t boolean_value(TermId id, unsigned bits) const {
    const Term term = arena_[id];
    if (term.primitive == Input) return bits >> slot_of_[id] & 1;
    if (term.primitive == Constant) return static_cast<std::int64_t>(term.value);
    if (is_comparison_of_words(term)) return values_[id];
    const auto operand = [&](unsigned i) { return i < term.arity ? values_[term.operands[i]] : 0; };
    return static_cast<std::int64_t>(
        evaluate<std::uint64_t>(term.primitive, 1, 1, operand(0), operand(1), operand(2)));
  }

  struct SerialTerm {
    TermId id;
    Term term;
    std::int64_t constant;  // a literal's value, or a product's factor
  };

  const TermArena& arena_;
  TermId violation_;
  const OpenWidth& open_;
  std::vector<SerialTerm> serial_;  // words, and comparisons of words
  std::vector<TermId> booleans_;
  std::vector<TermId> guessed_;
  std::vector<unsigned> slot_of_;  // of an input, among those of its kind
  unsigned word_inputs_ = 0;
  unsigned boolean_inputs_ = 0;

  std::vector<std::int64_t> values_;
  std::vector<std::int64_t> guesses_;
  std::set<std::vector<bool>> endings_;  // that were checked under these guesses
  std::size_t work_ = 0;
};

}  // namespace

bool holds_at_all_widths(const RuleSet& rules, const Rule& rule, const Instance& sample) {
  const Body& body = rule.body;
  if (std::ranges::count_if(body.element_slots, &ElementSlot::is_open) != 1 ||
      std::ranges::any_of(body.lane_slots, [](const LaneSlot& slot) {
        return slot.listed.size() != 1 || slot.listed[0] != 1;
      })) {
    return false;
  }
  const auto slot = std::ranges::find_if(body.element_slots, &ElementSlot::is_open);
  const Type type = sample.elements[slot - body.element_slots.begin()];
  const auto is_integer = [](Type listed) { return listed.kind == TypeKind::Int; };
  if (type.width == 1 || !std::ranges::all_of(slot->listed, is_integer)) return false;

  OpenWidth open{type.width};
  const Obligation obligation = make_obligation(rules, rule, sample, {.open = &open});
  return !open.is_spoiled && obligation.applications.empty() &&
         Automaton(obligation.arena, obligation.violation, open).is_safe();
}

}  // namespace surefold
