#include "soundness/oracles.hpp"

#include <algorithm>
#include <utility>

#include "ruleset/instances.hpp"
#include "ruleset/semantics.hpp"
#include "soundness/random_rules.hpp"

namespace surefold {
namespace {

constexpr unsigned kMostTermBits = 18;
constexpr unsigned kMostInterpretedBits = 14;
constexpr unsigned kSamples = 300;

using Lanes = std::vector<ir::LaneValue>;

Wide take_bits(std::uint64_t& pool, unsigned count) {
  return std::exchange(pool, pool >> count) & ones(count);
}

class Interpretation {
 public:
  Interpretation(const RuleSet& rules, const Rule& rule, const Instance& instance,
                 ir::Kernels& kernels)
      : rules_(rules), rule_(rule), instance_(instance), values_(rule.body.exprs.size()) {
    for (const Expr& expr : rule.body.exprs) {
      std::vector<Type> types;
      types.reserve(expr.operands.size());
      for (const ExprId operand : expr.operands) types.push_back(type_of(operand));
      kernels_.push_back(expr.kind == ExprKind::Call
                             ? &kernels.get(expr.index, expr.flags, instance[expr.type], types)
                             : nullptr);
    }
  }

  // Whether every run so far had only one outcome.
  bool was_determined() const { return was_determined_; }

  // Where an inner result is open, the body's own value is one that the rule must hold for.
  bool fails_on(const std::vector<Lanes>& inputs) {
    inputs_ = &inputs;
    for (Lanes& value : values_) value.clear();
    compared_ = ~Wide{0};
    if (!run(rule_.pattern) || !applies()) return false;
    const Lanes wanted = values_[rule_.pattern];
    if (!run(rule_.replacement)) return true;
    return !std::ranges::equal(wanted, values_[rule_.replacement],
                               [&](const auto& a, const auto& b) { return allows(a, b); });
  }

 private:
  Type type_of(ExprId id) const { return instance_[rule_.body.exprs[id].type]; }

  bool reads_input(ExprId id) const {
    const Expr& expr = rule_.body.exprs[id];
    return expr.kind == ExprKind::Input ||
           std::ranges::any_of(expr.operands, [&](ExprId operand) { return reads_input(operand); });
  }

  bool reads_poison(ExprId id) const {
    const Expr& expr = rule_.body.exprs[id];
    if (id <= rule_.pattern) return std::ranges::any_of(values_[id], &ir::LaneValue::is_poison);
    return expr.kind < ExprKind::OneUse && std::ranges::any_of(expr.operands, [&](ExprId operand) {
             return reads_poison(operand);
           });
  }

  bool applies() {
    return std::ranges::all_of(conjuncts(rules_, rule_.body, rule_.condition), [&](ExprId id) {
      const Expr& part = rule_.body.exprs[id];
      if (part.kind == ExprKind::Demanded) {
        run(part.operands[0]);
        for (const ir::LaneValue& mask : values_[part.operands[0]]) compared_ &= mask.bits;
      }
      has_open_result_ = false;
      return reads_poison(id) || (run(id) && !has_open_result_ &&
                                  std::ranges::count(values_[id], 0, &ir::LaneValue::bits) == 0);
    });
  }

  bool allows(const ir::LaneValue& wanted, const ir::LaneValue& given) {
    if (wanted.is_poison || given.is_poison) return wanted.is_poison;
    if (((wanted.bits ^ given.bits) & compared_) == 0) return true;
    if (wanted.is_arbitrary && root_may_choose()) return true;
    const Type type = type_of(rule_.pattern);
    const bool may_be_float =
        type.kind == TypeKind::Float || (rules_.is_untyped && is_float_width(type.width));
    const auto is_nan = [&](Wide bits) {
      return (bits & ones(type.width - 1U)) > FloatFormat{type.width}.infinity();
    };
    const bool are_nans = may_be_float && is_nan(wanted.bits) && is_nan(given.bits);
    was_determined_ = was_determined_ && !(are_nans && rules_.is_untyped);
    return are_nans;
  }

  // The kernel does not tell an open edge from a NaN, nor whether that NaN is of the root's type.
  bool root_may_choose() const {
    const Expr& root = rule_.body.exprs[rule_.pattern];
    return std::ranges::any_of(rules_.operations[root.index].edges, [&](const Edge& edge) {
      return (edge.flag & ~root.flags) == 0 &&
             (edge.kind == EdgeKind::Arbitrary || edge.kind == EdgeKind::Either);
    });
  }

  // False if it is undefined. A predicate is taken to be true.
  bool run(ExprId id) {
    Lanes& value = values_[id];
    if (!value.empty()) return true;
    const Expr& expr = rule_.body.exprs[id];
    Lanes operands;
    for (const ExprId operand : expr.operands) {
      if (!run(operand)) return false;
      for (const ir::LaneValue& lane : values_[operand])
        operands.push_back({lane.bits, lane.is_poison});
    }
    value.resize(type_of(id).lanes, {1});
    if (expr.kind == ExprKind::Input) {
      value = (*inputs_)[expr.index];
    } else if (expr.kind == ExprKind::Vector) {
      value = operands;
    } else if (expr.kind == ExprKind::Call) {
      const bool is_defined = kernels_[id]->run(operands, value);
      // A pattern's literals are folded, and the rule matches the constant that they give.
      if (id < rule_.pattern && !reads_input(id)) {
        for (ir::LaneValue& lane : value) lane.is_poison = false;
        return true;
      }
      if (!is_defined) return false;
      has_open_result_ |= std::ranges::any_of(value, &ir::LaneValue::is_arbitrary);
      was_determined_ = was_determined_ && !has_open_result_;
    } else if (expr.kind < ExprKind::Call) {
      std::ranges::fill(value, ir::LaneValue{literal_bits(expr, instance_).value()});
    } else {
      was_determined_ = false;
    }
    return true;
  }

  const RuleSet& rules_;
  const Rule& rule_;
  const Instance& instance_;
  std::vector<ir::Kernel*> kernels_;
  const std::vector<Lanes>* inputs_ = nullptr;
  std::vector<Lanes> values_;
  Wide compared_ = 0;
  bool has_open_result_ = false;
  bool was_determined_ = true;
};

bool can_interpret(const RuleSet& rules, const Expr& expr) {
  const bool is_of_definitions = expr.kind >= ExprKind::Primitive && expr.kind < ExprKind::OneUse;
  return expr.kind == ExprKind::Call
             ? expr.flags_from == kNoExpr && ir::is_computable(rules, expr.index)
             : !is_of_definitions;
}

}  // namespace

Answer try_every_input(const TermArena& arena, TermId claim) {
  const Program program = compile(arena, {&claim, 1});
  std::vector<Step> read;
  std::ranges::copy_if(program.steps, std::back_inserter(read),
                       [](const Step& step) { return step.primitive == Primitive::Input; });
  unsigned bits = 0;
  for (const Step& step : read) bits += step.width;
  if (bits > kMostTermBits) return Answer::Unknown;

  std::vector<Wide> inputs(arena.inputs().size());
  std::vector<Wide> registers(program.steps.size());
  for (std::uint64_t all = 0; all >> bits == 0; ++all) {
    std::uint64_t pool = all;
    for (const Step& step : read) inputs[step.a] = take_bits(pool, step.width);
    run_steps(program.steps.data(), registers.size(), inputs.data(), registers.data());
    if (registers[program.results[0]] != 0) return Answer::Possible;
  }
  return Answer::Impossible;
}

Answer interpret(const RuleSet& rules, const Rule& rule, const Instance& instance,
                 ir::Kernels& kernels, std::mt19937_64& random) {
  const Body& body = rule.body;
  if (!std::ranges::all_of(body.exprs, [&](const Expr& e) { return can_interpret(rules, e); })) {
    return Answer::Unknown;
  }
  const auto poison_bits = [&](const Input& input) {
    return rules.has_poison && !input.is_constant ? 1U : 0U;
  };
  std::vector<Lanes> inputs;
  unsigned bits = 0;
  for (const Input& input : body.inputs) {
    inputs.emplace_back(instance[input.type].lanes);
    bits += (instance[input.type].width + poison_bits(input)) * instance[input.type].lanes;
  }
  const bool tries_all = bits <= kMostInterpretedBits;
  Interpretation interpretation(rules, rule, instance, kernels);
  for (std::uint64_t round = 0; round < (tries_all ? 1U << bits : kSamples); ++round) {
    std::uint64_t pool = round;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      const Type type = instance[body.inputs[i].type];
      for (ir::LaneValue& lane : inputs[i]) {
        if (!tries_all) pool = random() % 16 == 0 ? 1 : 0;
        lane.is_poison = take_bits(pool, poison_bits(body.inputs[i])) != 0;
        lane.bits =
            tries_all ? take_bits(pool, type.width) : random_lane(random, type, rules.is_untyped);
      }
    }
    if (interpretation.fails_on(inputs)) return Answer::Possible;
  }
  return tries_all && interpretation.was_determined() ? Answer::Impossible : Answer::Unknown;
}

}  // namespace surefold
