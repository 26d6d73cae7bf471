#include "prove/smtlib.hpp"

#include <fmt/core.h>

#include "prove/floats/lowering.hpp"
#include "prove/floats/smtlib_floats.hpp"

namespace surefold {
namespace {

using enum Primitive;

std::string bit(const std::string& word, unsigned index) {
  return fmt::format("((_ extract {0} {0}) {1})", index, word);
}

// The number of zeros before the first one, from the high or the low end.
std::string scan(const std::string& word, unsigned width, bool from_high_end) {
  std::string text;
  for (unsigned count = 0; count < width; ++count) {
    text += fmt::format("(ite (= {} #b1) {} ", bit(word, from_high_end ? width - 1 - count : count),
                        smtlib_number(count, width));
  }
  return text + smtlib_number(width, width) + std::string(width, ')');
}

std::string population(const std::string& word, unsigned low, unsigned count, unsigned width) {
  if (count == 1) return fmt::format("((_ zero_extend {}) {})", width - 1, bit(word, low));
  return fmt::format("(bvadd {} {})", population(word, low, count / 2, width),
                     population(word, low + count / 2, count - count / 2, width));
}

std::string reversed(const std::string& word, unsigned width) {
  std::string text;
  for (unsigned i = 0; i + 1 < width; ++i) text += fmt::format("(concat {} ", bit(word, i));
  return text + bit(word, width - 1) + std::string(width - 1, ')');
}

}  // namespace

std::string smtlib_definition(const TermArena& arena, const Term& term) {
  const unsigned width = term.width;
  const std::string a = smtlib_name(term.operands[0]);
  const std::string b = smtlib_name(term.operands[1]);
  const auto binary = [&](const char* name) { return fmt::format("({} {} {})", name, a, b); };
  const auto comparison = [&](const char* name) {
    return fmt::format("(ite {} #b1 #b0)", binary(name));
  };
  const auto extension = [&](const char* name) {
    return fmt::format("((_ {} {}) {})", name, width - arena.width(term.operands[0]), a);
  };
  const auto high_half_of_product = [&](const char* extend) {
    return fmt::format("((_ extract {0} {1}) (bvmul ((_ {2} {1}) {3}) ((_ {2} {1}) {4})))",
                       2 * width - 1, width, extend, a, b);
  };
  switch (term.primitive) {
    case Constant: return smtlib_number(term.value, width);
    case Add: return binary("bvadd");
    case Sub: return binary("bvsub");
    case Mul: return binary("bvmul");
    case UMulHigh: return high_half_of_product("zero_extend");
    case SMulHigh: return high_half_of_product("sign_extend");
    case UDiv: return binary("bvudiv");
    case URem: return binary("bvurem");
    case SDiv: return binary("bvsdiv");
    case SRem: return binary("bvsrem");
    case And: return binary("bvand");
    case Or: return binary("bvor");
    case Xor: return binary("bvxor");
    case Not: return fmt::format("(bvnot {})", a);
    case Shl: return binary("bvshl");
    case LShr: return binary("bvlshr");
    case AShr: return binary("bvashr");
    case Popcount: return population(a, 0, width, width);
    case Clz: return scan(a, width, true);
    case Ctz: return scan(a, width, false);
    case Reverse: return reversed(a, width);
    case Eq: return comparison("=");
    case Ult: return comparison("bvult");
    case Slt: return comparison("bvslt");
    case Select: return fmt::format("(ite (= {} #b1) {} {})", a, b, smtlib_name(term.operands[2]));
    case Zext: return extension("zero_extend");
    case Sext: return extension("sign_extend");
    case Trunc: return fmt::format("((_ extract {} 0) {})", width - 1, a);
    case FNeg: return fmt::format("(bvxor {} {})", a, smtlib_number(Wide{1} << (width - 1), width));
    case FAbs: return fmt::format("(bvand {} {})", a, smtlib_number(ones(width - 1), width));
    default: return float_definition(arena, term);
  }
}

std::string smtlib_name(TermId term) { return fmt::format("t{}", term); }

std::string smtlib_number(Wide value, unsigned width) {
  return fmt::format("(_ bv{} {})", value, width);
}

void SmtScript::declare(const std::string& name, const std::string& sort) {
  declarations_ += fmt::format("(declare-const {} {})\n", name, sort);
}

void SmtScript::declare_bits(TermId term, unsigned width) {
  declare(smtlib_name(term), fmt::format("(_ BitVec {})", width));
}

void SmtScript::bind(const std::string& name, const std::string& value) {
  bindings_ += fmt::format("  (let (({} {}))\n", name, value);
  ++depth_;
}

void SmtScript::require(const std::string& fact) { facts_ += fmt::format("    {}\n", fact); }

std::string SmtScript::asserting(TermId claim) const {
  return fmt::format("{}(assert\n{}  (and true\n{}    (= {} #b1)){})\n", declarations_, bindings_,
                     facts_, smtlib_name(claim), std::string(depth_, ')'));
}

std::string to_smtlib(const TermArena& arena, TermId claim) {
  SmtScript script;
  for (const TermId id : arena.reachable({&claim, 1})) {
    const Term term = arena[id];
    if (term.primitive == Input) {
      script.declare_bits(id, term.width);
    } else if (gives_float(term.primitive) && term.primitive != FNeg && term.primitive != FAbs) {
      // SMT-LIB has no way from a float to its bits, only back.
      script.declare_bits(id, term.width);
      script.require(float_constraint(arena, id));
    } else {
      script.bind(smtlib_name(id), smtlib_definition(arena, term));
    }
  }
  return fmt::format("(set-logic {})\n{}", smtlib_logic(arena, claim), script.asserting(claim));
}

const char* smtlib_logic(const TermArena& arena, TermId claim) {
  return has_floats(arena, claim) ? "QF_BVFP" : "QF_BV";
}

}  // namespace surefold
