#include "gen/composition.hpp"

#include <algorithm>

namespace surefold {
namespace {

constexpr std::size_t kMostDefinitionTerms = 32;
constexpr std::size_t kMostKnownSteps = 96;
constexpr std::size_t kMostDemandedSteps = 48;

// Transfers that lose bits even when the operands are known in full.
bool is_lossy(Primitive primitive) {
  using enum Primitive;
  return primitive == Mul || primitive == Popcount || primitive == Clz || primitive == Ctz;
}

// One instruction on unknown operands, which may be poison, with every choice open. It has no
// flags, so what is known of it stays true when flags are dropped.
struct Subject {
  Subject(Transfers& transfers, const RuleSet& rules, OpId op, Type result,
          std::span<const Type> operands)
      : composition(transfers, source, target) {
    Semantics semantics(rules, source, Choices::Free);
    std::vector<Value> values;
    for (const Type type : operands) {
      values.push_back(semantics.input(type, rules.has_poison));
      inputs.push_back(values.back().lanes[0].bits);
      composition.assume(inputs.back(), {target.input(type.width), target.input(type.width)});
    }

    const Outcome outcome = semantics.apply(op, values, result, semantics.flag_term(0));
    const Lane lane = semantics.choose(outcome).lanes[0];
    bits = lane.bits;
    edges = {lane.poison, outcome.undefined};
  }

  // Some dialects keep floats in integers.
  bool is_tractable() const {
    const std::vector<TermId> terms = source.reachable({&bits, 1});
    return terms.size() <= kMostDefinitionTerms &&
           std::ranges::none_of(terms, [&](TermId id) { return is_float(source[id].primitive); });
  }

  TermArena source;
  TermArena target;
  Composition composition;
  std::vector<TermId> inputs;
  TermId bits;
  std::vector<TermId> edges;
};

// The bits of a float are left alone: a rewrite may change those of a NaN.
bool has_analyses(const Operation& op, Type result, std::span<const Type> operands) {
  const auto is_tracked = [](Type type) {
    return type.kind == TypeKind::Int && type.width <= 64 && !type.is_vector();
  };
  return op.is_lanewise && is_tracked(result) && std::ranges::all_of(operands, is_tracked);
}

std::optional<Program> if_within(Program program, std::size_t most_steps) {
  if (program.steps.size() > most_steps || program.widest > 64) return std::nullopt;
  return program;
}

}  // namespace

std::vector<KnownBits> Composition::operand_bits(const Term& term) const {
  std::vector<KnownBits> bits;
  for (const TermId operand : term.arguments()) bits.push_back(facts_.at(operand).bits);
  return bits;
}

Composition::Fact Composition::derive(const Term& term) {
  const TermId zero = target_.constant(term.width, 0);
  if (term.primitive == Primitive::Input) return {{zero, zero}, kNoTerm};
  if (term.primitive == Primitive::Constant)
    return exactly(target_.constant(term.width, term.value));

  const std::vector<KnownBits> operands = operand_bits(term);
  std::array<TermId, 3> ones = {kNoTerm, kNoTerm, kNoTerm};
  std::ranges::transform(operands, ones.begin(), &KnownBits::ones);
  const Fact computed = exactly(target_.remake(term, ones));
  if (std::ranges::all_of(term.arguments(),
                          [&](TermId id) { return facts_.at(id).exact != kNoTerm; })) {
    return computed;
  }
  const std::optional<KnownBits> bits =
      transfers_.known(target_, term.primitive, term.width, operands);
  if (bits && !is_lossy(term.primitive)) return {*bits, kNoTerm};

  TermId is_exact = kTrue;
  for (const KnownBits& operand : operands) {
    const TermId known = target_.either(operand.zeros, operand.ones);
    is_exact = target_.both(is_exact, target_.with_constant(Primitive::Eq, known, ~Wide{0}));
  }
  const KnownBits otherwise = bits.value_or(KnownBits{zero, zero});
  return {{target_.select(is_exact, computed.bits.zeros, otherwise.zeros),
           target_.select(is_exact, computed.bits.ones, otherwise.ones)},
          kNoTerm};
}

KnownBits Composition::known(TermId root) {
  for (const TermId id : source_.reachable({&root, 1})) {
    if (!facts_.contains(id)) facts_.emplace(id, derive(source_[id]));
  }
  return facts_.at(root).bits;
}

std::vector<TermId> Composition::demanded(TermId root, TermId wanted,
                                          std::span<const TermId> observed,
                                          std::span<const TermId> inputs) {
  std::unordered_map<TermId, TermId> masks;
  const auto mask_of = [&](TermId id) -> TermId& {
    return masks.try_emplace(id, target_.constant(source_.width(id), 0)).first->second;
  };
  std::vector<TermId> roots(observed.begin(), observed.end());
  mask_of(root) = wanted;
  for (const TermId id : observed) mask_of(id) = target_.constant(source_.width(id), ~Wide{0});
  roots.push_back(root);
  for (const TermId id : roots) known(id);

  const std::vector<TermId> order = source_.reachable(roots);
  for (auto id = order.rbegin(); id != order.rend(); ++id) {
    const Term term = source_[*id];
    if (term.arity == 0) continue;
    const auto read =
        transfers_.demanded(target_, term.primitive, mask_of(*id), operand_bits(term));
    for (unsigned i = 0; i < term.arity; ++i) {
      TermId& mask = mask_of(term.operands.at(i));
      mask = target_.either(mask, read.at(i));
    }
  }
  std::vector<TermId> found(inputs.size());
  std::ranges::transform(inputs, found.begin(), mask_of);
  return found;
}

std::optional<Program> known_bits_program(Transfers& transfers, const RuleSet& rules, OpId op,
                                          Type result, std::span<const Type> operands) {
  if (!has_analyses(rules.operations[op], result, operands)) return std::nullopt;
  Subject subject(transfers, rules, op, result, operands);
  if (!subject.is_tractable()) return std::nullopt;
  const KnownBits bits = subject.composition.known(subject.bits);
  if (subject.target.constant_value(bits.zeros) == 0 && bits.ones == bits.zeros)
    return std::nullopt;
  return if_within(compile(subject.target, std::array{bits.zeros, bits.ones}), kMostKnownSteps);
}

std::optional<Program> demanded_bits_program(Transfers& transfers, const RuleSet& rules, OpId op,
                                             Type result, std::span<const Type> operands) {
  if (!has_analyses(rules.operations[op], result, operands)) return std::nullopt;
  Subject subject(transfers, rules, op, result, operands);
  if (!subject.is_tractable()) return std::nullopt;
  const std::vector<TermId> masks = subject.composition.demanded(
      subject.bits, subject.target.input(result.width), subject.edges, subject.inputs);
  const auto is_full = [&](TermId mask) {
    return subject.target.constant_value(mask) == ones(subject.target.width(mask));
  };
  if (std::ranges::all_of(masks, is_full)) return std::nullopt;
  return if_within(compile(subject.target, masks), kMostDemandedSteps);
}

}  // namespace surefold
