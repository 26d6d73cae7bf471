#include "lint/pattern_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "ir/literals.hpp"
#include "prove/decide.hpp"
#include "ruleset/semantics.hpp"
#include "runtime/tables.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

// The value of an expression at given inputs.
std::vector<Wide> evaluate_at(const RuleSet& rules, const Rule& rule, const Instance& instance,
                              const std::vector<std::vector<Wide>>& inputs, ExprId id) {
  TermArena arena;
  Semantics semantics(rules, arena, Choices::Body);
  std::vector<Value> values;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    Value& value = values.emplace_back(Value{instance[rule.body.inputs[i].type], {}});
    for (const Wide lane : inputs[i])
      value.lanes.push_back({arena.constant(value.type.width, lane)});
  }
  BodyEvaluator evaluator(semantics, rule.body, instance, values);
  std::vector<Wide> lanes;
  for (const Lane& lane : evaluator.value(id).lanes)
    lanes.push_back(arena.constant_value(lane.bits).value_or(0));
  return lanes;
}

void mark_inputs(const Body& body, ExprId id, std::vector<bool>& is_read) {
  const Expr& expr = body.exprs[id];
  if (expr.kind == ExprKind::Input) is_read[expr.index] = true;
  if (expr.kind >= ExprKind::OneUse) return;
  for (const ExprId operand : expr.operands) mark_inputs(body, operand, is_read);
}

// Changes as few of the inputs as it easily can, so that the condition holds.
bool meet_condition(const RuleSet& rules, const Rule& rule, const Instance& instance,
                    std::vector<std::vector<Wide>>& inputs, std::mt19937_64& random) {
  if (rule.condition == kNoExpr) return true;
  TermArena arena;
  Semantics semantics(rules, arena, Choices::Body);
  std::vector<Value> values;
  for (const Input& input : rule.body.inputs)
    values.push_back(semantics.input(instance[input.type], false));
  BodyEvaluator evaluator(semantics, rule.body, instance, values);
  for (ExprId id = 0; id < rule.body.exprs.size(); ++id) {
    const Expr& expr = rule.body.exprs[id];
    if (expr.kind < ExprKind::OneUse) continue;
    const Type type = instance[expr.type];
    evaluator.bind(id, {type, std::vector<Lane>(
                                  type.lanes, {expr.kind == ExprKind::IsConst ? kFalse : kTrue})});
  }
  const TermId holds = evaluator.holds(rule.condition);
  for (const unsigned kept_percent : {100, 70, 50, 30, 0}) {
    TermId claim = holds;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (random() % 100 >= kept_percent) continue;
      claim = arena.both(claim,
                         arena.with_constant(Primitive::Eq, values[i].lanes[0].bits, inputs[i][0]));
    }
    const Decision decision = decide(arena, claim, {.timeout_seconds = 0.2});
    if (decision.answer != Answer::Possible) continue;
    auto next = decision.model.begin();
    for (std::vector<Wide>& lanes : inputs) {
      for (Wide& lane : lanes) lane = *next++;
    }
    return true;
  }
  return false;
}

}  // namespace

Wide interesting_bits(std::mt19937_64& random, Type element) {
  const unsigned width = element.width;
  const unsigned bit = random() % width;
  const std::vector<Wide> choices = {0,
                                     1,
                                     ~Wide{0},
                                     random() % 9,
                                     bit,
                                     bit,
                                     width - 1,
                                     Wide{1} << bit,
                                     ones(bit),
                                     ~ones(bit),
                                     ones(bit) << random() % width,
                                     Wide{1} << (width - 1),
                                     join_halves(random(), random()),
                                     join_halves(random(), random())};
  return choices[random() % choices.size()] & ones(width);
}

std::string PatternWriter::literal(Type type, const std::vector<Wide>& lanes) {
  std::vector<std::string> texts;
  texts.reserve(lanes.size());
  for (const Wide lane : lanes) texts.push_back(ir::lane_literal(lane, type.element()));
  return fmt::format("[{}]@{}", fmt::join(texts, ", "), type_name(type));
}

std::string PatternWriter::define(Type type, const std::string& text) {
  in_scope_.push_back({fmt::format("%{}", names_++), type});
  code_ += fmt::format("  {} = {}\n", in_scope_.back().name, text);
  return in_scope_.back().name;
}

std::string PatternWriter::instruction(OpId op, FlagSet flags, Type type,
                                       const std::vector<std::string>& operands) {
  if (chance(extra_flag_percent_)) flags |= random_() & rules_.operations[op].flags;
  std::vector<std::string> names = rules_.names_of(flags);
  if ((flags & runtime::kApproxFlag) != 0) names.emplace_back("approx");
  return define(
      type, fmt::format("{}[{}] {} {}", rules_.operations[op].name_at(type), fmt::join(names, ", "),
                        type_name(type), fmt::join(operands, ", ")));
}

std::string PatternWriter::parameter(Type type) {
  parameters_.push_back({fmt::format("%a{}", parameters_.size()), type});
  return parameters_.back().name;
}

std::string PatternWriter::value(Type type) {
  for (auto named = in_scope_.rbegin(); named != in_scope_.rend(); ++named) {
    if (named->type == type && chance(45)) return named->name;
  }
  for (const Named& named : parameters_) {
    if (named.type == type && chance(50)) return named.name;
  }
  return parameter(type);
}

std::string PatternWriter::finish(const std::string& result, Type type) {
  std::vector<std::string> declared;
  declared.reserve(parameters_.size());
  for (const Named& named : parameters_)
    declared.push_back(named.name + ": " + type_name(named.type));
  parameters_.clear();
  in_scope_.clear();
  return fmt::format("dialect {};\nfunc @main({}) -> {} {{\nentry:\n{}  ret {}\n}}\n",
                     rules_.dialect, fmt::join(declared, ", "), type_name(type),
                     std::exchange(code_, {}), result);
}

PatternWriter::Constants PatternWriter::random_constants(const Rule& rule,
                                                         const Instance& instance) {
  Constants constants;
  for (const Input& input : rule.body.inputs) {
    const Type type = instance[input.type];
    for (Wide& lane : constants.emplace_back(type.lanes)) {
      lane = !favoured_.empty() && chance(70) ? pick(favoured_) & ones(type.width)
                                              : interesting_bits(random_, type);
    }
  }
  return constants;
}

// `names` may already hold some inputs.
std::string PatternWriter::pattern(const Rule& rule, const Instance& instance,
                                   const Constants& constants, unsigned copies, ExprId id,
                                   std::map<ExprId, std::string>& names) {
  if (names.contains(id)) return names[id];
  const Expr& expr = rule.body.exprs[id];
  const Type type = instance[expr.type].with_lanes(instance[expr.type].lanes * copies);
  if (expr.is_constant) {
    std::vector<Wide> lanes = evaluate_at(rules_, rule, instance, constants, id);
    while (lanes.size() < type.lanes)
      lanes.push_back(chance(80) ? lanes[0] : interesting_bits(random_, type));
    return names[id] = literal(type, lanes);
  }
  if (expr.kind == ExprKind::Input) return names[id] = value(type);
  std::vector<std::string> operands;
  for (const ExprId operand : expr.operands)
    operands.push_back(pattern(rule, instance, constants, copies, operand, names));
  if (rules_.operations[expr.index].is_commutative && chance(50))
    std::swap(operands[0], operands[1]);
  return names[id] =
             instruction(expr.index, expr.flags | (rule.is_approximate ? runtime::kApproxFlag : 0),
                         type, operands);
}

// A value that has these lanes but for some unknown bits.
std::string PatternWriter::partly_known(Type type, const std::vector<Wide>& lanes) {
  const Wide open =
      chance(50) ? Wide{1} << random_() % type.width : interesting_bits(random_, type);
  const std::string masked = define(
      type, fmt::format("iand {} {}, {}", type_name(type), parameter(type), literal(type, {open})));
  const Wide set = lanes[0] & ~open;
  return set == 0 ? masked
                  : define(type, fmt::format("ior {} {}, {}", type_name(type), masked,
                                             literal(type, {set})));
}

std::string PatternWriter::witness(const Rule& rule, const Instance& instance) {
  Constants constants = random_constants(rule, instance);
  if (!meet_condition(rules_, rule, instance, constants, random_)) return {};
  std::vector<bool> is_read(rule.body.inputs.size());
  if (rule.condition != kNoExpr) mark_inputs(rule.body, rule.condition, is_read);
  std::map<ExprId, std::string> names;
  for (ExprId id = 0; id < rule.body.exprs.size(); ++id) {
    const Expr& expr = rule.body.exprs[id];
    if (expr.kind != ExprKind::Input || expr.is_constant) continue;
    const Type type = instance[expr.type];
    names[id] = is_read[expr.index] && type.kind == TypeKind::Int
                    ? partly_known(type, constants[expr.index])
                    : parameter(type);
  }
  std::string result = pattern(rule, instance, constants, 1, rule.pattern, names);
  const Type type = instance[rule.body.exprs[rule.pattern].type];
  for (const Expr& expr : rule.body.exprs) {
    if (expr.kind != ExprKind::Demanded) continue;
    const std::vector<Wide> mask = evaluate_at(rules_, rule, instance, constants, expr.operands[0]);
    result =
        define(type, fmt::format("iand {} {}, {}", type_name(type), result, literal(type, mask)));
  }
  return finish(result, type);
}

std::string PatternWriter::alone(OpId op, Type result, const std::vector<Type>& operands) {
  std::vector<std::string> names(operands.size());
  std::ranges::transform(operands, names.begin(), [&](Type type) { return parameter(type); });
  return finish(instruction(op, 0, result, names), result);
}

}  // namespace surefold
