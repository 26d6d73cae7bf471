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

  // Proves all at 1, 8, 16, 32 and 64 bits. The receipt is a digest of the definitions.
  Wide prove_at_usual_widths();
  // Spares those proofs, if the receipt is for these definitions.
  void accept(Wide receipt);

  DecisionCache* cache = nullptr;
  double proving_seconds = 0;

 private:
  // What one proof covers. Only a conversion, a comparison and a select have two widths.
  struct Case {
    bool is_demanded;
    Primitive primitive;
    unsigned width;
    unsigned first_operand_width;

    auto key() const { return std::tie(is_demanded, primitive, width, first_operand_width); }
    bool operator<(const Case& other) const { return key() < other.key(); }
  };

  static std::vector<Case> usual_cases();
  Wide digest_of_definitions() const;
  std::optional<OpId> find(std::string_view family, Primitive primitive) const;
  TermId call(TermArena& arena, OpId def, unsigned width, TermId first,
              std::span<const KnownBits> operands) const;
  std::optional<KnownBits> unproved_known(TermArena& arena, Primitive primitive, unsigned width,
                                          std::span<const KnownBits> operands) const;
  std::array<TermId, 3> unproved_demanded(TermArena& arena, Primitive primitive, TermId wanted,
                                          std::span<const KnownBits> operands) const;
  TermId wrong_bits(TermArena& arena, bool is_demanded, Primitive primitive, unsigned width,
                    std::array<TermId, 3> values) const;
  void prove(const Case& wanted);

  RuleSet definitions_;
  std::set<Case> proved_;
};

}  // namespace surefold
