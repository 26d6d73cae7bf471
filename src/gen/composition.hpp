// Turns a term into terms for what is known of it, primitive by primitive. What depends only on
// values that are known in full is simply computed.
#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "gen/transfers.hpp"
#include "term/compile.hpp"

namespace surefold {

class Composition {
 public:
  // Nothing is known of an input of `source` until it is assumed. The new terms go to `target`.
  Composition(Transfers& transfers, const TermArena& source, TermArena& target)
      : transfers_(transfers), source_(source), target_(target) {}

  void assume_exact(TermId input, TermId value) { facts_[input] = exactly(value); }
  void assume(TermId input, KnownBits bits) { facts_[input] = {bits, kNoTerm}; }

  KnownBits known(TermId root);
  // The bits of each of `inputs` that can reach `wanted` in `root`, or any bit of `observed`.
  std::vector<TermId> demanded(TermId root, TermId wanted, std::span<const TermId> observed,
                               std::span<const TermId> inputs);

 private:
  struct Fact {
    KnownBits bits;
    TermId exact;
  };

  Fact exactly(TermId value) { return {{target_.negation(value), value}, value}; }
  Fact derive(const Term& term);
  std::vector<KnownBits> operand_bits(const Term& term) const;

  Transfers& transfers_;
  const TermArena& source_;
  TermArena& target_;
  std::unordered_map<TermId, Fact> facts_;
};

// The analyses of an operation on scalars, with the inputs and results that `runtime::Signature`
// describes. There is none where it would say nothing, or cost more than it is likely to save.
std::optional<Program> known_bits_program(Transfers& transfers, const RuleSet& rules, OpId op,
                                          Type result, std::span<const Type> operands);
std::optional<Program> demanded_bits_program(Transfers& transfers, const RuleSet& rules, OpId op,
                                             Type result, std::span<const Type> operands);

}  // namespace surefold
