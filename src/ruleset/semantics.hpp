// What operations mean, as terms. The prover, the interpreter, the constant folder and the
// generated pass all learn it here.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ruleset/rule_set.hpp"
#include "term/arena.hpp"

namespace surefold {

struct Lane {
  TermId bits;
  TermId poison = kFalse;
  TermId arbitrary = kFalse;    // under Choices::Body: the bits depend on an arbitrary result
  TermId is_computed = kFalse;  // by float arithmetic: if it is a NaN, its bits are unknown
  bool is_float = false;        // is a float primitive's result, whatever its type is called
};

struct Value {
  Type type;
  std::vector<Lane> lanes;
};

// Where `condition` holds, a lane may be `alternative` instead, or anything if that is kNoTerm.
struct Freedom {
  unsigned lane;
  TermId condition;
  TermId alternative;
};

// An instruction's result before its freedom is used.
struct Outcome {
  Value value;
  std::vector<Freedom> freedoms;
  TermId undefined = kFalse;
};

// What becomes of an `arbitrary` or `either` result.
enum class Choices {
  Free,  // a fresh input decides, so that a proof covers every choice
  Body,  // it is the body's value, marked where that is arbitrary
};

// A use of a function that nothing is known of, such as a sine. Its result is a fresh input.
struct Application {
  std::string function;
  std::vector<TermId> operands;
  TermId result;
};

// Lets one width stand for every width. A literal of that width becomes an input, so that nothing
// is folded that would come out otherwise at another.
struct OpenWidth {
  unsigned width;
  std::vector<std::pair<TermId, Literal>> literals;
  bool is_spoiled = false;  // something was met that depends on the width, or is fixed to it
};

inline constexpr unsigned kFlagSetWidth = 32;

class Semantics {
 public:
  Semantics(const RuleSet& rules, TermArena& arena, Choices choices, OpenWidth* open = nullptr)
      : rules_(rules), arena_(arena), choices_(choices), open_(open) {}

  // One instruction, at types that the operation admits. `flags` is a FlagSet as a term.
  Outcome apply(OpId operation, std::span<const Value> operands, Type result, TermId flags);
  Value choose(const Outcome& outcome);

  TermId flag_term(FlagSet flags) { return arena_.constant(kFlagSetWidth, flags); }
  // One fresh input for each lane, and one more for its poison if it may be poison.
  Value input(Type type, bool may_be_poison);

  // Whether any result chosen so far was arbitrary.
  TermId has_chosen() const { return has_chosen_; }
  // A term that was built while this grew cannot be evaluated, only reasoned about.
  const std::vector<Application>& applications() const { return applications_; }

  const RuleSet& rules() const { return rules_; }
  TermArena& arena() const { return arena_; }

 private:
  friend class BodyEvaluator;

  TermId apply_function(const std::string& function, std::vector<TermId> operands, unsigned width);
  // The lane as bits for integer arithmetic to read.
  Lane expose_bits(Lane lane, Type type);
  Outcome apply_body(const Operation& operation, const Instance& instance,
                     std::span<const Value> operands, TermId flags);
  Outcome apply_to_lane(const Operation& operation, const Instance& instance,
                        std::span<const Value> operands, unsigned lane, TermId flags);

  const RuleSet& rules_;
  TermArena& arena_;
  Choices choices_;
  OpenWidth* open_;
  TermId has_chosen_ = kFalse;
  std::vector<Application> applications_;
  std::map<TermId, TermId> nan_bits_;
};

// The values of a body's expressions at one instance, each worked out once and only if asked for.
class BodyEvaluator {
 public:
  // `inputs` may be empty if every input that is read gets a value through `bind`.
  BodyEvaluator(Semantics& semantics, const Body& body, const Instance& instance,
                std::span<const Value> inputs);

  // Gives an expression its value from outside. A predicate has no other way to get one.
  void bind(ExprId id, Value value) { values_[id] = std::move(value); }
  // Gives a call other flags than those written, which `flags(t)` then copies.
  void bind_flags(ExprId id, TermId flags) { flags_.emplace_back(id, flags); }

  const Value& value(ExprId id);
  // As `value`, with the expression's own freedom still open.
  Outcome outcome(ExprId id);
  // Whether anything worked out so far is undefined.
  TermId undefined() const { return undefined_; }

  // Whether a condition is true in every lane, and neither arbitrary nor undefined.
  TermId holds(ExprId condition);

 private:
  friend class Semantics;

  Outcome call(ExprId id);
  TermId flags_of(ExprId id);
  Lane lane_of(const Expr& expr, unsigned lane);
  TermId literal_term(const Expr& expr);
  Lane primitive_lane(const Expr& expr, unsigned lane);
  Lane uninterpreted_lane(const Expr& expr, unsigned lane);

  Semantics& semantics_;
  TermArena& arena_;
  const Body& body_;
  const Instance& instance_;
  std::span<const Value> inputs_;
  std::vector<std::optional<Value>> values_;
  std::vector<std::pair<ExprId, TermId>> flags_;
  TermId undefined_ = kFalse;
  const Value* result_ = nullptr;         // what `result` names in an edge
  std::span<const Value> tested_inputs_;  // what `is_poison` looks at
};

// The parts of a condition that `&&` joins at its top; none for kNoExpr.
std::vector<ExprId> conjuncts(const RuleSet& rules, const Body& body, ExprId condition);

}  // namespace surefold
