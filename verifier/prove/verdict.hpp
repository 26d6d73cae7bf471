// What the prover says of a rule.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/type.hpp"
#include "runtime/word.hpp"

namespace surefold {

enum class Verdict { Proved, Approximate, Refuted, Vacuous, Unknown, Unsupported };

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
};

struct RuleResult {
  std::string name;
  std::string file;
  unsigned line = 0;
  Verdict verdict = Verdict::Unknown;
  std::string reason;  // for Vacuous, Unknown and Unsupported
  std::size_t instances = 0;
  double seconds = 0;
  std::optional<Counterexample> counterexample;
};

}  // namespace surefold
