// A term has up to three views: its bits, the real number that it stands for as a float, and the
// integer that it stands for in a conversion. A view that the term's primitive does not define is
// left free, which can only make a claim easier to satisfy.
#include "prove/floats/reals.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "prove/smtlib.hpp"
#include "runtime/float_magnitudes.hpp"

namespace surefold {
namespace {

using enum Primitive;

std::string negated_if(bool is_negative, const std::string& number) {
  return is_negative ? fmt::format("(- {})", number) : number;
}

std::string times_power_of_two(Wide digits, int exponent) {
  constexpr int kStep = 120;
  std::string text = fmt::format("{}.0", digits);
  for (int left = digits == 0 ? 0 : std::abs(exponent); left > 0; left -= kStep) {
    text = fmt::format("({} {} {}.0)", exponent < 0 ? '/' : '*', text,
                       Wide{1} << std::min(left, kStep));
  }
  return text;
}

std::string finite_value(Wide bits, FloatFormat format) {
  const unsigned fraction = format.fraction_bits();
  const int field = static_cast<int>((bits & ~format.sign()) >> fraction);
  const Wide digits = (bits & ones(fraction)) | Wide{field != 0} << fraction;
  return negated_if(
      (bits & format.sign()) != 0,
      times_power_of_two(digits, std::max(field, 1) - static_cast<int>(format.bias() + fraction)));
}

class RealScript {
 public:
  RealScript(const TermArena& arena, TermId claim, std::span<const TermId> domain)
      : arena_(arena), is_real_(arena.size()) {
    find_reals(arena.reachable({&claim, 1}));
    bits(claim);
    for (const TermId id : arena.reachable(domain)) {
      const Term term = arena[id];
      if (term.primitive == FDiv)
        script_.require(fmt::format("(distinct {} 0.0)", real(term.operands[1])));
      if (term.primitive == FSqrt)
        script_.require(fmt::format("(>= {} 0.0)", real(term.operands[0])));
    }
  }

  const SmtScript& script() const { return script_; }

 private:
  // Whatever is compared with a float, or selected beside one, is a float too.
  void find_reals(const std::vector<TermId>& terms) {
    for (bool has_changed = true; has_changed;) {
      has_changed = false;
      const auto mark = [&](TermId id) {
        if (is_real_[id] || arena_.constant_value(id)) return;
        is_real_[id] = has_changed = true;
      };
      const auto mark_together = [&](std::initializer_list<TermId> group) {
        if (std::ranges::any_of(group, [&](TermId id) { return is_real_[id]; })) {
          std::ranges::for_each(group, mark);
        }
      };
      for (const TermId id : terms) {
        const Term term = arena_[id];
        if (gives_float(term.primitive)) mark(id);
        if (reads_float(term.primitive)) std::ranges::for_each(term.arguments(), mark);
        if (term.primitive == Select) mark_together({id, term.operands[1], term.operands[2]});
        if (term.primitive == Eq) mark_together({term.operands[0], term.operands[1]});
      }
    }
  }

  // Binds the name to what `define` gives, or declares it if that is empty.
  template <class Define>
  std::string view(const std::string& name, const std::string& sort, Define define) {
    if (!defined_.insert(name).second) return name;
    const std::string value = define();
    value.empty() ? script_.declare(name, sort) : script_.bind(name, value);
    return name;
  }

  std::string bits(TermId id) {
    const Term term = arena_[id];
    return view(smtlib_name(id), fmt::format("(_ BitVec {})", term.width), [&]() -> std::string {
      if (const std::string truth = comparison(term); !truth.empty()) {
        return fmt::format("(ite {} #b1 #b0)", truth);
      }
      if (term.primitive == Input || is_float(term.primitive)) return {};
      for (const TermId operand : term.arguments()) bits(operand);
      return smtlib_definition(arena_, term);
    });
  }

  // 0 for a number, 1 and -1 for the infinities, and 2 for NaN.
  int specialness(TermId id) const {
    const FloatFormat format{arena_.width(id)};
    const Wide value = arena_.constant_value(id).value_or(0);
    const Wide magnitude = value & ~format.sign();
    if (magnitude != format.infinity()) return magnitude > format.infinity() ? 2 : 0;
    return value == magnitude ? 1 : -1;
  }

  std::string comparison(const Term& term) {
    const auto [a, b, unused] = term.operands;
    if (term.primitive == Eq &&
        (is_float_to_integer(arena_[a].primitive) || is_float_to_integer(arena_[b].primitive))) {
      const bool is_signed = arena_[a].primitive == FToSInt || arena_[b].primitive == FToSInt;
      const std::string first = integer(a, is_signed);
      return fmt::format("(= {} {})", first, integer(b, is_signed));
    }
    const bool is_real_equation = term.primitive == Eq && (is_real_[a] || is_real_[b]);
    if (term.primitive != FEq && term.primitive != FLt && !is_real_equation) return {};
    if (specialness(a) != 0 || specialness(b) != 0) {
      return term.primitive == FLt && specialness(a) < specialness(b) && specialness(b) != 2
                 ? "true"
                 : "false";
    }
    const std::string first = real(a);
    return fmt::format("({} {} {})", term.primitive == FLt ? '<' : '=', first, real(b));
  }

  std::string real(TermId id) {
    return view(fmt::format("r{}", id), "Real", [&] { return real_definition(id); });
  }

  std::string real_definition(TermId id) {
    const Term term = arena_[id];
    const auto [x, y, z] = term.operands;
    if (term.primitive == Constant) {
      return specialness(id) == 0 ? finite_value(term.value, {term.width}) : "";
    }
    if (term.primitive == SIntToF || term.primitive == UIntToF) {
      return fmt::format("(to_real {})", integer(x, term.primitive == SIntToF));
    }
    if (!gives_float(term.primitive) && term.primitive != Select) return {};
    std::string a = term.primitive == Select ? bits(x) : real(x);
    const std::string b = y == kNoTerm ? "" : real(y);
    const std::string c = z == kNoTerm ? "" : real(z);
    switch (term.primitive) {
      case Select: return fmt::format("(ite (= {} #b1) {} {})", a, b, c);
      case FNeg: return fmt::format("(- {})", a);
      case FAbs: return fmt::format("(ite (< {0} 0.0) (- {0}) {0})", a);
      case FMin: return fmt::format("(ite (< {0} {1}) {0} {1})", a, b);
      case FMax: return fmt::format("(ite (< {0} {1}) {1} {0})", a, b);
      case FAdd: return fmt::format("(+ {} {})", a, b);
      case FMul: return fmt::format("(* {} {})", a, b);
      case FDiv: return fmt::format("(/ {} {})", a, b);
      case FFma: return fmt::format("(+ (* {} {}) {})", a, b, c);
      case FFloor: return fmt::format("(to_real (to_int {}))", a);
      case FCeil: return fmt::format("(- (to_real (to_int (- {}))))", a);
      case FTrunc: return fmt::format("(to_real {})", toward_zero(a));
      case FNearest:
        return fmt::format(
            "(let ((n (to_int (+ {0} 0.5)))) (to_real (ite (= (to_real n) (+ {0} 0.5)) (- n (mod n "
            "2)) n)))",
            a);
      case FSqrt:
        script_.require(
            fmt::format("(=> (>= {1} 0.0) (and (>= r{0} 0.0) (= (* r{0} r{0}) {1})))", id, a));
        return {};
      default: return a;
    }
  }

  static std::string toward_zero(const std::string& number) {
    return fmt::format("(ite (< {0} 0.0) (- (to_int (- {0}))) (to_int {0}))", number);
  }

  // Conversions neither round nor overflow here, as arithmetic does not.
  std::string integer(TermId id, bool is_signed) {
    const Term term = arena_[id];
    const TermId x = term.operands[0], y = term.operands[1], z = term.operands[2];
    const std::string name = fmt::format("{}{}", is_signed ? 's' : 'u', id);
    return view(name, "Int", [&]() -> std::string {
      if (is_float_to_integer(term.primitive) && is_signed == (term.primitive == FToSInt)) {
        const Wide largest = ones(term.width - (is_signed ? 1 : 0));
        script_.require(
            fmt::format("(<= (- {}) {} {})", is_signed ? largest + 1 : 0, name, largest));
        return toward_zero(real(x));
      }
      if (term.primitive == FToSInt) {
        return fmt::format("(ite (< {0} 0) (+ {0} {1} 1) {0})", integer(id, true),
                           ones(term.width));
      }
      if (term.primitive == Zext || (term.primitive == Sext && is_signed)) {
        return integer(x, term.primitive == Sext);
      }
      if (term.primitive == Constant) {
        const bool is_negative = is_signed && sign_of(term.value, term.width);
        return negated_if(
            is_negative,
            fmt::format("{}", is_negative ? -term.value & ones(term.width) : term.value));
      }
      if (term.primitive == Select) {
        const std::array parts = {bits(x), integer(y, is_signed), integer(z, is_signed)};
        return fmt::format("(ite (= {} #b1) {} {})", parts[0], parts[1], parts[2]);
      }
      if (is_signed) {
        return fmt::format("(ite (<= {0} {1}) {0} (- {0} {2} 1))", integer(id, false),
                           ones(term.width - 1), ones(term.width));
      }
      if (term.width == 1) return fmt::format("(ite (= {} #b1) 1 0)", bits(id));
      script_.require(fmt::format("(<= 0 {} {})", name, ones(term.width)));
      return {};
    });
  }

  const TermArena& arena_;
  std::vector<bool> is_real_;
  std::set<std::string> defined_;
  SmtScript script_;
};

}  // namespace

std::string to_smtlib_over_reals(const TermArena& arena, TermId claim,
                                 std::span<const TermId> domain) {
  return RealScript(arena, claim, domain).script().asserting(claim);
}

}  // namespace surefold
