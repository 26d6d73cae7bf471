// What a search must find: sample inputs with their results, and the proof of a candidate.
#pragma once

#include "code/code.hpp"
#include "prove/decide.hpp"
#include "term/compile.hpp"

namespace surefold {

struct Problem {
  Code code;
  std::optional<Code> condition;  // over the same inputs
};

struct Sample {
  std::vector<Wide> inputs;
  Wide result;
};

class Specification {
 public:
  // Throws an InputError if the code has a result at no input that meets the condition.
  Specification(const RuleSet& rules, const Problem& problem, double proof_seconds);

  const Code& code() const { return problem_.code; }
  // The first sixteen tell the most; a counterexample joins at the end.
  const std::vector<Sample>& samples() const { return samples_; }
  // Whether the result was seen to change with this input alone.
  bool needs_input(std::size_t input) const { return is_needed_[input]; }
  std::optional<Wide> result_at_zero() const;

  enum class Check { Proved, NewSample, Rejected };
  Check check(const Code& candidate);

 private:
  std::optional<Sample> sample_at(std::vector<Wide> inputs) const;
  std::vector<Sample> explore();
  void choose_samples(const std::vector<Sample>& explored);

  const RuleSet& rules_;
  const Problem& problem_;
  SolverOptions solver_;
  TermArena arena_;
  std::array<TermId, 2> roots_;  // whether there is one definite result, and its bits
  Program program_;
  std::vector<Sample> samples_;
  std::vector<bool> is_needed_;
};

}  // namespace surefold
