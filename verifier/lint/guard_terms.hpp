// Guards as terms, to ask which features can hold together.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "ruleset/target.hpp"
#include "term/arena.hpp"

namespace surefold {

// Whether the guard holds on the target, under its features.
bool holds_on(const Target& target, const RuleSet& rules, const Guard& guard,
              const Instance& instance);

class GuardTerms {
 public:
  enum class Legality : std::uint8_t { Always, Open };

  GuardTerms(const RuleSet& rules, Legality legality) : rules_(rules), legality_(legality) {}

  TermId term(const Guard& guard, const Instance& instance);
  TermArena& arena() { return arena_; }
  // Features to turn on, in rising order, so that the claim holds; nothing if none can.
  std::optional<std::vector<std::uint32_t>> satisfy(TermId claim) const;

 private:
  TermId atom(std::vector<std::uint32_t> key);
  TermId feature(std::uint32_t index, std::vector<bool>& is_seen);

  const RuleSet& rules_;
  Legality legality_;
  TermArena arena_;
  // A feature alone, or an operation with its types.
  std::map<std::vector<std::uint32_t>, TermId> atoms_;
};

}  // namespace surefold
