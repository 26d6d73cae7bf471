// A claim in normal form, simplified by what it says of itself.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "prove/words/normalizer.hpp"

namespace surefold {

// Gives the bits of an input that are in `mask` the values that they have in `bits`.
struct FixedBits {
  std::size_t input;
  Wide mask;
  Wide bits;
};

class Goal {
 public:
  // Numbers its inputs as `source` does.
  Goal(const TermArena& source, TermId claim, std::span<const FixedBits> fixed = {});

  TermArena& arena() { return arena_; }
  TermId claim() const { return claim_; }
  // Terms whose conjunction is the claim, in rising order.
  const std::vector<TermId>& facts() const { return facts_; }

  // Claims whose disjunction is this one, if its last fact is a disjunction; otherwise none.
  std::vector<TermId> alternatives();

  // The claim with some terms replaced by the values that they always have.
  TermId with_constants(std::span<const std::pair<TermId, Wide>> values);

  // Turns a model of the claim into one of the source's claim.
  void complete(std::vector<Wide>& model) const;

 private:
  bool eliminate_input();
  bool propagate_facts();
  void set_claim(TermId claim);
  TermId conjunction(std::span<const TermId> parts);

  TermArena arena_;
  Normalizer normalizer_{arena_};
  TermId claim_ = kFalse;
  std::vector<TermId> facts_;
  std::vector<std::pair<std::size_t, TermId>> definitions_;  // of inputs, as they were replaced
};

}  // namespace surefold
