// The transfer functions of rules/analysis, each proved at a width before it is handed out.
#pragma once

#include <array>
#include <optional>
#include <set>
#include <span>
#include <tuple>

#include "prove/decide.hpp"
#include "ruleset/semantics.hpp"

namespace surefold {

struct KnownBits {
  TermId zeros;
  TermId ones;
};

class Transfers {
 public:
  // From the shipped definitions.
  Transfers();
  explicit Transfers(RuleSet definitions) : definitions_(std::move(definitions)) {}

  // Those of a primitive's result, if it has a transfer. Throws an InputError if that is wrong.
  std::optional<KnownBits> known(TermArena& arena, Primitive primitive, unsigned width,
                                 std::span<const KnownBits> operands);
  // The bits of each operand that can reach `wanted`. Throws likewise.
  std::array<TermId, 3> demanded(TermArena& arena, Primitive primitive, TermId wanted,
                                 std::span<const KnownBits> operands);

  DecisionCache* cache = nullptr;
  double proving_seconds = 0;

 private:
  std::optional<OpId> find(std::string_view family, Primitive primitive) const;
  TermId call(TermArena& arena, OpId def, unsigned width, TermId first,
              std::span<const KnownBits> operands) const;
  std::optional<KnownBits> unproved_known(TermArena& arena, Primitive primitive, unsigned width,
                                          std::span<const KnownBits> operands) const;
  std::array<TermId, 3> unproved_demanded(TermArena& arena, Primitive primitive, TermId wanted,
                                          std::span<const KnownBits> operands) const;
  TermId wrong_bits(TermArena& arena, bool is_demanded, Primitive primitive, unsigned width,
                    std::array<TermId, 3> values) const;
  void prove(bool is_demanded, Primitive primitive, unsigned width,
             const std::vector<unsigned>& operand_widths);

  RuleSet definitions_;
  std::set<std::tuple<bool, Primitive, unsigned, unsigned>> proved_;
};

}  // namespace surefold
