// What the prover says of a rule.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/type.hpp"
#include "runtime/word.hpp"

namespace surefold {

enum class Verdict { Proved, Approximate, Refuted, Vacuous, Unknown, Unsupported };

// How a refuted rule is wrong, from the mildest way to the worst. Any but the last is given only
// when the rule is proved to be wrong in no worse way.
enum class Cause {
  SignOfZero,
  NanOrInfinity,
  Precision,    // it holds over the real numbers, or has an operation that asks for less precision
  InnerChoice,  // it fails only where an inner instruction of the pattern is arbitrary
  OneBit,       // it fails only where an integer is one bit wide
  Value,
};

struct ConcreteLane {
  enum class State { Defined, Poison, Arbitrary, Undefined };

  State state = State::Defined;
  Wide bits = 0;
};

struct ConcreteValue {
  Type type;
  std::vector<ConcreteLane> lanes;
};

struct NamedValue {
  std::string name;
  ConcreteValue value;
};

struct Counterexample {
  std::vector<NamedValue> inputs;
  ConcreteValue pattern;
  ConcreteValue replacement;
  std::size_t instance = 0;  // its place among the rule's instances
};

struct RuleResult {
  std::string name;
  std::string file;
  unsigned line = 0;
  Verdict verdict = Verdict::Unknown;
  std::string reason;  // for Vacuous, Unknown and Unsupported
  std::size_t instances = 0;
  double seconds = 0;
  bool holds_at_all_widths = false;
  std::optional<Counterexample> counterexample;
  Cause cause = Cause::Value;  // if Refuted
  std::string how_to_explain;  // a command
  std::string fingerprint;
  bool is_in_baseline = false;
};

}  // namespace surefold
