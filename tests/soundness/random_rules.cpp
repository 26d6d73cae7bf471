#include "soundness/random_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "prove/random_terms.hpp"
#include "ruleset/instances.hpp"
#include "runtime/random_floats.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

constexpr unsigned kSamples = 12;
constexpr unsigned kExpressions = 120;
constexpr unsigned kLargestOperand = 4;  // in operations

template <class Items>
const auto& any_of(const Items& items, std::mt19937_64& random) {
  return items[random() % items.size()];
}

unsigned input_bits(const Signature& signature) {
  unsigned bits = 0;
  for (const Type type : signature.operands) bits += type.width * type.lanes;
  return bits;
}

struct Expression {
  std::string text;
  Type type;
  std::vector<ir::LaneValue> values;  // sample by sample; poison also stands for undefined
  std::uint64_t variables = 0;
  unsigned size = 0;
  bool is_constant = true;
  bool has_focus = false;

  std::span<const ir::LaneValue> at(unsigned sample) const {
    return std::span(values).subspan(std::size_t{sample} * type.lanes, type.lanes);
  }
};

class Pool {
 public:
  // The first signature is the focus. Without type annotations a rule has many instances.
  Pool(const RuleSet& dialect, ir::Kernels& kernels, const std::vector<Signature>& palette,
       bool states_types, std::mt19937_64& random)
      : dialect_(dialect), kernels_(kernels), states_types_(states_types), random_(random) {
    std::set<Type> types;
    for (const Signature& signature : palette) {
      types.insert(signature.operands.begin(), signature.operands.end());
      types.insert(signature.result);
    }
    for (const Type type : types) {
      for (const bool is_constant : {false, false, true}) add_variable(type, is_constant);
      for (int i = 0; i < 3; ++i) add_literal(type);
    }
    for (unsigned i = 0; i < kExpressions; ++i) {
      add_call(i % 8 == 0 ? palette[0] : any_of(palette, random), i % 8 == 0);
    }
  }

  // Of several tries, the rule that fails on the fewest samples.
  std::string rule() {
    std::string best;
    unsigned fewest = ~0U;
    for (unsigned tries = 1 + random_() % 12; tries > 0; --tries) {
      const Expression* pattern = pick([](const auto& e) { return e.has_focus && !e.is_constant; });
      if (pattern == nullptr) return {};
      const Expression* condition = random_() % 3 == 0 ? condition_for(*pattern) : nullptr;
      for (const Expression& other : all_) {
        if (other.type != pattern->type || other.text == pattern->text ||
            !is_within(other, *pattern)) {
          continue;
        }
        const unsigned score = failures(*pattern, other, condition) * 64 + random_() % 100;
        if (score >= fewest) continue;
        fewest = score;
        best = text_of(*pattern, other, condition);
      }
    }
    return best;
  }

 private:
  static bool is_within(const Expression& part, const Expression& pattern) {
    return (part.variables & ~pattern.variables) == 0;
  }

  static unsigned failures(const Expression& pattern, const Expression& replacement,
                           const Expression* condition) {
    const auto refines = [](const ir::LaneValue& wanted, const ir::LaneValue& given) {
      return wanted.is_poison || wanted.is_arbitrary ||
             (!given.is_poison && given.bits == wanted.bits);
    };
    unsigned count = 0;
    for (unsigned sample = 0; sample < kSamples; ++sample) {
      if (condition != nullptr && condition->values[sample].bits == 0) continue;
      if (!std::ranges::equal(pattern.at(sample), replacement.at(sample), refines)) ++count;
    }
    return count;
  }

  // Only a pattern marks its constants.
  std::string text_of(const Expression& pattern, const Expression& replacement,
                      const Expression* condition) {
    std::string rest = replacement.text;
    if (condition != nullptr) {
      rest += " if " + condition->text;
    } else if (random_() % 16 == 0 && pattern.type.kind == TypeKind::Int) {
      const Wide mask = corner_or_random(random_, pattern.type.width);
      rest += fmt::format(" if demanded({})", hexadecimal(mask));
    }
    std::erase(rest, '#');
    return pattern.text + " => " + rest;
  }

  const Expression* condition_for(const Expression& pattern) {
    return pick([&](const Expression& e) {
      return e.type == Type::boolean() && is_within(e, pattern) && e.variables != 0 &&
             std::ranges::count(e.values, ir::LaneValue{1}) != 0;
    });
  }

  template <class Suits>
  const Expression* pick(Suits suits) {
    std::vector<const Expression*> suited;
    for (const Expression& expression : all_) {
      if (suits(expression)) suited.push_back(&expression);
    }
    return suited.empty() ? nullptr : any_of(suited, random_);
  }

  std::string annotation(Type type) const { return states_types_ ? "@" + type_name(type) : ""; }

  void add_variable(Type type, bool is_constant) {
    Expression variable{
        fmt::format("{}x{}{}", is_constant ? "#" : "", variables_, annotation(type)), type};
    variable.variables = std::uint64_t{1} << variables_++;
    variable.is_constant = is_constant;
    for (unsigned i = 0; i < kSamples * type.lanes; ++i) {
      const bool is_like_last = !all_.empty() && all_.back().type == type && random_() % 5 == 0;
      variable.values.push_back(
          is_like_last ? all_.back().values[i]
                       : ir::LaneValue{random_lane(random_, type, dialect_.is_untyped)});
    }
    all_.push_back(std::move(variable));
  }

  std::string literal_text(Wide bits, Type type) const {
    if (type.width == 1) return bits != 0 ? "true" : "false";
    if (type.kind == TypeKind::Float) {
      const auto number = std::bit_cast<double>(
          evaluate<std::uint64_t>(Primitive::FConvert, 64, type.width, low_half(bits)));
      return std::isnan(number) ? "nan" : fmt::format("{:#}", number);
    }
    return sign_of(bits, type.width) ? fmt::format("-{}", -bits & ones(type.width))
                                     : fmt::format("{}", bits);
  }

  void add_literal(Type type) {
    std::vector<Wide> lanes(type.lanes);
    std::vector<std::string> texts;
    for (Wide& lane : lanes) {
      const bool is_index = type.is_vector() && type.kind == TypeKind::Int && random_() % 4 != 0;
      lane = is_index ? random_() % type.lanes & ones(type.width)
                      : random_lane(random_, type, dialect_.is_untyped);
      texts.push_back(literal_text(lane, type) + annotation(type.element()));
    }
    Expression literal{type.is_vector() ? fmt::format("[{}]", fmt::join(texts, ", ")) : texts[0],
                       type};
    for (unsigned i = 0; i < kSamples * type.lanes; ++i)
      literal.values.push_back({lanes[i % type.lanes]});
    all_.push_back(std::move(literal));
  }

  void add_call(const Signature& signature, bool is_focus) {
    const Operation& operation = dialect_.operations[signature.op];
    Expression call{.type = signature.result, .size = 1, .has_focus = is_focus};
    std::vector<const Expression*> operands;
    std::vector<std::string> texts;
    for (const Type type : signature.operands) {
      const bool is_immediate = operation.body.inputs[operands.size()].is_constant;
      const unsigned largest =
          signature.operands.size() > 4 ? 0 : random_() % (kLargestOperand + 1);
      const Expression& operand = *operands.emplace_back(pick([&](const Expression& e) {
        return e.type == type && (is_immediate ? e.is_constant && e.size == 0 : e.size <= largest);
      }));
      texts.push_back(operand.text);
      call.variables |= operand.variables;
      call.size += operand.size;
      call.is_constant = call.is_constant && operand.is_constant;
      call.has_focus = call.has_focus || operand.has_focus;
    }
    const FlagSet flags = random_() % 3 == 0 ? operation.flags & random_() : 0;
    call.text = fmt::format(
        "{}{}{}({})", operation.name_at(call.type),
        flags == 0 ? "" : fmt::format("[{}]", fmt::join(dialect_.names_of(flags), ", ")),
        annotation(call.type), fmt::join(texts, ", "));
    evaluate_call(call, signature, flags, operands);
    all_.push_back(std::move(call));
  }

  // A function without a definition is left arbitrary.
  void evaluate_call(Expression& call, const Signature& signature, FlagSet flags,
                     const std::vector<const Expression*>& operands) {
    call.values.resize(std::size_t{kSamples} * call.type.lanes, {.is_arbitrary = true});
    if (!ir::is_computable(dialect_, signature.op)) return;
    ir::Kernel& kernel = kernels_.get(signature.op, flags, call.type, signature.operands);
    for (std::size_t sample = 0; sample < kSamples; ++sample) {
      std::vector<ir::LaneValue> lanes;
      for (const Expression* operand : operands) {
        std::ranges::copy(operand->at(sample), std::back_inserter(lanes));
      }
      const auto result = std::span(call.values).subspan(sample * call.type.lanes, call.type.lanes);
      if (!kernel.run(lanes, result)) std::ranges::fill(result, ir::LaneValue{.is_poison = true});
    }
  }

  const RuleSet& dialect_;
  ir::Kernels& kernels_;
  bool states_types_;
  std::mt19937_64& random_;
  std::vector<Expression> all_;
  unsigned variables_ = 0;
};

}  // namespace

Wide random_lane(std::mt19937_64& random, Type type, bool untyped) {
  const bool is_float =
      type.kind == TypeKind::Float || (untyped && is_float_width(type.width) && random() % 2 == 0);
  if (!is_float) return corner_or_random(random, type.width);
  const FloatFormat format{type.width};
  const Wide round =
      any_of(std::array{Wide{0}, format.power_of_two(0), format.power_of_two(1)}, random);
  return random() % 3 == 0 ? round | (random() % 2) * format.sign()
                           : random_floats(random, format)[0];
}

RandomRules::RandomRules(const RuleSet& dialect) : dialect_(dialect), kernels_(dialect) {
  for (OpId op = 0; op < dialect.operations.size(); ++op) {
    const Operation& operation = dialect.operations[op];
    if (!operation.is_instruction || operation.name.starts_with("core.")) continue;
    instructions_.push_back(op);
    for (const Instance& instance : instances_of(dialect, operation.body)) {
      Signature& signature = signatures_[op].emplace_back(
          Signature{op, instance[operation.body.exprs[operation.result].type]});
      for (const Input& input : operation.body.inputs)
        signature.operands.push_back(instance[input.type]);
    }
  }
}

// Narrow types are preferred, since all their values can be tried.
std::vector<Signature> RandomRules::palette(OpId focus, std::mt19937_64& random) const {
  Signature first = any_of(signatures_.at(focus), random);
  for (unsigned tries = random() % 8; tries > 0; --tries) {
    first = std::min(first, any_of(signatures_.at(focus), random),
                     [](const auto& a, const auto& b) { return input_bits(a) < input_bits(b); });
  }
  std::set<Type> types(first.operands.begin(), first.operands.end());
  types.insert({first.result, Type::boolean()});
  std::vector<Signature> palette = {first};
  const std::size_t wanted = 3 + random() % 5;
  const std::size_t most_types = types.size() + random() % 3 / 2;
  for (int tries = 0; tries < 2000 && palette.size() < wanted; ++tries) {
    const Signature& other = any_of(signatures_.at(any_of(instructions_, random)), random);
    std::set<Type> with_other = types;
    with_other.insert(other.operands.begin(), other.operands.end());
    with_other.insert(other.result);
    if (with_other.size() > most_types) continue;
    types = std::move(with_other);
    palette.push_back(other);
  }
  return palette;
}

std::string RandomRules::make(OpId focus, std::mt19937_64& random) {
  const std::vector<Signature> signatures = palette(focus, random);
  const bool states_types = input_bits(signatures[0]) > 16 || random() % 3 != 0;
  return Pool(dialect_, kernels_, signatures, states_types, random).rule();
}

}  // namespace surefold
