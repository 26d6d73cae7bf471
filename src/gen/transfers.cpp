#include "gen/transfers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "import/load.hpp"
#include "support/clock.hpp"
#include "support/digest.hpp"
#include "support/files.hpp"
#include "term/primitive_info.hpp"

namespace surefold {
namespace {

// A pass must not depend on how busy the machine is.
constexpr double kPatience = 600;

std::string name_of(Primitive primitive) {
  std::string name(info(primitive).name);
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
  return name;
}

// Terms that between them take every value of a second operand. A shift is only wiring once its
// count is fixed, or has a high bit set.
std::vector<TermId> cases_of(TermArena& arena, Primitive primitive, TermId operand) {
  using enum Primitive;
  if (primitive != Shl && primitive != LShr && primitive != AShr) return {operand};
  const unsigned width = arena.width(operand);
  const unsigned low_bits = bit_length(std::uint64_t{width - 1});
  std::vector<TermId> cases;
  for (unsigned count = 0; count < 1U << low_bits; ++count)
    cases.push_back(arena.constant(width, count));
  for (unsigned bit = low_bits; bit < width; ++bit)
    cases.push_back(arena.with_constant(Or, operand, Wide{1} << bit));
  return cases;
}

}  // namespace

Transfers::Transfers()
    : Transfers(std::move(
          load_rules({shipped_rules_folder() + "/analysis/demanded_bits.rules"}, {}).front())) {}

std::optional<OpId> Transfers::find(std::string_view family, Primitive primitive) const {
  return definitions_.find_operation(fmt::format("{}.{}", family, name_of(primitive)));
}

TermId Transfers::call(TermArena& arena, OpId def, unsigned width, TermId first,
                       std::span<const KnownBits> operands) const {
  std::vector<Value> arguments;
  const auto add = [&](TermId term) {
    arguments.push_back({Type::integer(arena.width(term)), {{term}}});
  };
  if (first != kNoTerm) add(first);
  for (const KnownBits& operand : operands) {
    add(operand.zeros);
    add(operand.ones);
  }
  Semantics semantics(definitions_, arena, Choices::Body);
  return semantics.apply(def, arguments, Type::integer(width), semantics.flag_term(0))
      .value.lanes[0]
      .bits;
}

std::optional<KnownBits> Transfers::unproved_known(TermArena& arena, Primitive primitive,
                                                   unsigned width,
                                                   std::span<const KnownBits> operands) const {
  const std::optional<OpId> zeros = find("zeros", primitive);
  const std::optional<OpId> ones = find("ones", primitive);
  if (!zeros || !ones) return std::nullopt;
  return KnownBits{call(arena, *zeros, width, kNoTerm, operands),
                   call(arena, *ones, width, kNoTerm, operands)};
}

std::array<TermId, 3> Transfers::unproved_demanded(TermArena& arena, Primitive primitive,
                                                   TermId wanted,
                                                   std::span<const KnownBits> operands) const {
  std::array<TermId, 3> masks = {};
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const unsigned width = arena.width(operands[i].zeros);
    const bool is_mirrored = i == 1 && info(primitive).commutative;
    std::vector<KnownBits> arguments(operands.begin(), operands.end());
    if (is_mirrored) std::swap(arguments[0], arguments[1]);
    const std::optional<OpId> def = find(fmt::format("demanded{}", is_mirrored ? 0 : i), primitive);
    masks.at(i) =
        def ? call(arena, *def, width, wanted, arguments) : arena.constant(width, ~Wide{0});
  }
  return masks;
}

// Each operand is any value, with any subset of its bits known. For demanded bits there is a second
// set of operands, which may differ in any bit that is neither known nor demanded.
TermId Transfers::wrong_bits(TermArena& arena, bool is_demanded, Primitive primitive,
                             unsigned width, std::array<TermId, 3> values) const {
  std::vector<TermId> unknown;
  std::vector<KnownBits> operands;
  for (const TermId value : std::span(values).first(info(primitive).arity)) {
    const TermId known = arena.input(arena.width(value));
    unknown.push_back(arena.negation(known));
    operands.push_back({arena.both(arena.negation(value), known), arena.both(value, known)});
  }
  const Term like{primitive, static_cast<std::uint8_t>(width)};
  const TermId result = arena.remake(like, values);
  if (!is_demanded) {
    const std::optional<KnownBits> known = unproved_known(arena, primitive, width, operands);
    return known ? arena.either(arena.both(known->zeros, result),
                                arena.both(known->ones, arena.negation(result)))
                 : kFalse;
  }
  const TermId wanted = arena.input(width);
  const std::array<TermId, 3> masks = unproved_demanded(arena, primitive, wanted, operands);
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const TermId free = arena.both(unknown[i], arena.negation(masks.at(i)));
    values.at(i) =
        arena.make(Primitive::Xor, values.at(i), arena.both(free, arena.input(arena.width(free))));
  }
  return arena.both(wanted, arena.make(Primitive::Xor, result, arena.remake(like, values)));
}

std::vector<Transfers::Case> Transfers::usual_cases() {
  using enum PrimitiveShape;
  constexpr std::array kWidths = {1U, 8U, 16U, 32U, 64U};
  const auto takes = [](const PrimitiveInfo& about, unsigned from, unsigned to) {
    if (about.shape == Convert) return about.primitive == Primitive::Trunc ? from > to : from < to;
    return about.shape == Uniform ? from == to : about.shape == Compare ? to == 1 : from == 1;
  };
  std::vector<Case> cases;
  for (const PrimitiveInfo& about : all_primitives()) {
    if (about.shape == Leaf || is_float(about.primitive)) continue;
    for (const unsigned from : kWidths) {
      for (const unsigned to : kWidths) {
        if (!takes(about, from, to)) continue;
        cases.insert(cases.end(),
                     {{false, about.primitive, to, from}, {true, about.primitive, to, from}});
      }
    }
  }
  return cases;
}

Wide Transfers::digest_of_definitions() const {
  std::string texts;
  for (const Source& source : definitions_.sources) (texts += source->text()) += '\0';
  return digest(texts);
}

Wide Transfers::prove_at_usual_widths() {
  for (const Case& each : usual_cases()) prove(each);
  return digest_of_definitions();
}

void Transfers::accept(Wide receipt) {
  if (receipt != digest_of_definitions()) return;
  for (const Case& each : usual_cases()) proved_.insert(each);
}

void Transfers::prove(const Case& wanted) {
  if (proved_.contains(wanted)) return;
  const auto [is_demanded, primitive, width, first_width] = wanted;
  const unsigned data_width = primitive == Primitive::Select ? width : first_width;
  const Stopwatch watch;
  TermArena arena;
  std::array<TermId, 3> values = {arena.input(first_width), kNoTerm, kNoTerm};
  for (unsigned i = 1; i < info(primitive).arity; ++i) values.at(i) = arena.input(data_width);
  Answer answer = Answer::Impossible;
  for (const TermId second : cases_of(arena, primitive, values[1])) {
    values[1] = second;
    const TermId wrong = wrong_bits(arena, is_demanded, primitive, width, values);
    const TermId claim = arena.negation(arena.with_constant(Primitive::Eq, wrong, 0));
    answer = decide(arena, claim, {.timeout_seconds = kPatience, .cache = cache}).answer;
    if (answer != Answer::Impossible) break;
  }
  if (answer != Answer::Impossible) {
    throw InputError(fmt::format("the {} bits of `{}` in rules/analysis {} at {} bits",
                                 is_demanded ? "demanded" : "known", name_of(primitive),
                                 answer == Answer::Possible ? "are wrong" : "could not be proved",
                                 data_width));
  }
  proved_.insert(wanted);
  proving_seconds += watch.seconds();
}

std::optional<KnownBits> Transfers::known(TermArena& arena, Primitive primitive, unsigned width,
                                          std::span<const KnownBits> operands) {
  prove({false, primitive, width, arena.width(operands[0].zeros)});
  return unproved_known(arena, primitive, width, operands);
}

std::array<TermId, 3> Transfers::demanded(TermArena& arena, Primitive primitive, TermId wanted,
                                          std::span<const KnownBits> operands) {
  prove({true, primitive, arena.width(wanted), arena.width(operands[0].zeros)});
  return unproved_demanded(arena, primitive, wanted, operands);
}

}  // namespace surefold
