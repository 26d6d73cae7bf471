#include "prove/floats/smtlib_floats.hpp"

#include <fmt/core.h>

#include "prove/smtlib.hpp"
#include "runtime/float_magnitudes.hpp"

namespace surefold {
namespace {

using enum Primitive;

std::string conversion(const char* name, FloatFormat format) {
  return fmt::format("(_ {} {} {})", name, format.exponent_bits(), format.fraction_bits() + 1);
}

std::string as_float(const std::string& bits, FloatFormat format) {
  return fmt::format("({} {})", conversion("to_fp", format), bits);
}

std::string as_float(const TermArena& arena, TermId id) {
  return id == kNoTerm ? "" : as_float(smtlib_name(id), {arena.width(id)});
}

// The theory leaves results out of range open, so they are spelled out.
std::string to_integer(const TermArena& arena, const Term& term) {
  const bool is_signed = term.primitive == FToSInt;
  const FloatFormat format{arena.width(term.operands[0])};
  const unsigned digits = term.width - (is_signed ? 1 : 0);
  const Wide limit =
      digits > format.bias() ? format.infinity() : format.power_of_two(static_cast<int>(digits));
  return fmt::format(
      "(ite (fp.isNaN {0}) {1} (ite (fp.geq {0} {2}) {3} (ite (fp.leq {0} {4}) {5} "
      "((_ fp.to_{6}bv {7}) RTZ {0}))))",
      as_float(arena, term.operands[0]), smtlib_number(0, term.width),
      as_float(smtlib_number(limit, format.width), format), smtlib_number(ones(digits), term.width),
      as_float(smtlib_number(is_signed ? format.sign() | limit : 0, format.width), format),
      smtlib_number(ones(term.width) ^ ones(digits), term.width), is_signed ? 's' : 'u',
      term.width);
}

std::string arithmetic(const TermArena& arena, const Term& term) {
  const FloatFormat format{term.width};
  const std::string to_fp = conversion("to_fp", format);
  if (!reads_float(term.primitive)) {
    return fmt::format("({} RNE {})",
                       term.primitive == SIntToF ? to_fp : conversion("to_fp_unsigned", format),
                       smtlib_name(term.operands[0]));
  }
  const std::string a = as_float(arena, term.operands[0]);
  const std::string b = as_float(arena, term.operands[1]);
  const auto extreme = [&](const char* name, const char* preferred_zero) {
    return fmt::format("(ite (fp.eq {0} {1}) (ite (fp.is{3} {0}) {0} {1}) (fp.{2} {0} {1}))", a, b,
                       name, preferred_zero);
  };
  switch (term.primitive) {
    case FMin: return extreme("min", "Negative");
    case FMax: return extreme("max", "Positive");
    case FAdd: return fmt::format("(fp.add RNE {} {})", a, b);
    case FMul: return fmt::format("(fp.mul RNE {} {})", a, b);
    case FDiv: return fmt::format("(fp.div RNE {} {})", a, b);
    case FFma: return fmt::format("(fp.fma RNE {} {} {})", a, b, as_float(arena, term.operands[2]));
    case FSqrt: return fmt::format("(fp.sqrt RNE {})", a);
    case FFloor: return fmt::format("(fp.roundToIntegral RTN {})", a);
    case FCeil: return fmt::format("(fp.roundToIntegral RTP {})", a);
    case FTrunc: return fmt::format("(fp.roundToIntegral RTZ {})", a);
    case FNearest: return fmt::format("(fp.roundToIntegral RNE {})", a);
    case FConvert: return fmt::format("({} RNE {})", to_fp, a);
    default: return fmt::format("({} RTZ {})", to_fp, a);
  }
}

}  // namespace

std::string float_definition(const TermArena& arena, const Term& term) {
  if (term.primitive != FEq && term.primitive != FLt) return to_integer(arena, term);
  return fmt::format("(ite (fp.{} {} {}) #b1 #b0)", term.primitive == FEq ? "eq" : "lt",
                     as_float(arena, term.operands[0]), as_float(arena, term.operands[1]));
}

std::string float_constraint(const TermArena& arena, TermId id) {
  const FloatFormat format{arena.width(id)};
  return fmt::format("(let ((x {})) (ite (fp.isNaN x) (= {} {}) (= {} x)))",
                     arithmetic(arena, arena[id]), smtlib_name(id),
                     smtlib_number(format.nan(), format.width), as_float(arena, id));
}

}  // namespace surefold
