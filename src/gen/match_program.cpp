#include "gen/match_program.hpp"

namespace surefold {

using Kind = runtime::Argument::Kind;

MatchProgram::MatchProgram(const RuleSet& rules, const Rule& rule, const RuleShape& shape,
                           const Instance& instance, Transfers& transfers, TableWriter& writer)
    : body_(rule.body),
      rule_(rule),
      shape_(shape),
      instance_(instance),
      writer_(writer),
      semantics_(rules, source_, Choices::Body),
      evaluator_(semantics_, rule.body, instance, {}),
      composition_(transfers, source_, target_),
      is_visited_(rule.body.exprs.size()) {}

TermId MatchProgram::argument(runtime::Argument read, unsigned width) {
  arguments_.push_back(read);
  return target_.input(width);
}

TermId MatchProgram::exact_input(runtime::Argument read, unsigned width) {
  const TermId input = source_.input(width);
  composition_.assume_exact(input, argument(read, width));
  return input;
}

void MatchProgram::bind_value(ExprId id) {
  const std::uint16_t position = shape_.places[id];
  const Type type = instance_[body_.exprs[id].type];
  Value value{type, {}};
  if (body_.exprs[id].is_constant) {
    for (std::uint8_t lane = 0; lane < type.lanes; ++lane) {
      value.lanes.push_back({exact_input({Kind::Lane, lane, position, {}}, type.width)});
    }
  } else {
    const KnownBits bits{argument({Kind::Zeros, 0, position, {}}, type.width),
                         argument({Kind::Ones, 0, position, {}}, type.width)};
    value = semantics_.input(type, false);
    for (const Lane& lane : value.lanes) composition_.assume(lane.bits, bits);
  }
  evaluator_.bind(id, std::move(value));
}

TermId MatchProgram::predicate(const Expr& expr) {
  if (expr.kind == ExprKind::Demanded) {
    bind(expr.operands[0]);
    const unsigned width = instance_[body_.exprs[rule_.pattern].type].width;
    TermId outside = exact_input({Kind::Demanded, 0, 0, {}}, width);
    for (const Lane& mask : evaluator_.value(expr.operands[0]).lanes) {
      outside = source_.both(outside,
                             source_.negation(source_.convert(Primitive::Zext, mask.bits, width)));
    }
    return source_.with_constant(Primitive::Eq, outside, 0);
  }
  const std::uint16_t position = shape_.places[expr.operands[0]];
  // Only a literal has no position of its own.
  if (position == runtime::kNoPosition) return expr.kind == ExprKind::IsConst ? kTrue : kFalse;
  const Kind kind = expr.kind == ExprKind::OneUse    ? Kind::OneUse
                    : expr.kind == ExprKind::IsConst ? Kind::IsConstant
                    : expr.kind == ExprKind::MadeBy  ? Kind::MadeBy
                    : expr.kind == ExprKind::UsedBy  ? Kind::UsedBy
                                                     : Kind::OnlyUsedBy;
  return exact_input({kind, 0, position, writer_.indices.add(expr.users)}, 1);
}

void MatchProgram::bind(ExprId id) {
  if (is_visited_[id]) return;
  is_visited_[id] = true;
  const Expr& expr = body_.exprs[id];
  if (expr.kind >= ExprKind::OneUse) {
    const Type type = instance_[expr.type];
    evaluator_.bind(id, {type, std::vector<Lane>(type.lanes, {predicate(expr)})});
  } else if (shape_.is_matched(id) && (!expr.is_constant || expr.kind == ExprKind::Input)) {
    bind_value(id);
  } else {
    for (const ExprId operand : expr.operands) bind(operand);
  }
}

Program MatchProgram::finish(const std::vector<TermId>& roots) {
  std::vector<TermId> results;
  results.reserve(roots.size());
  for (const TermId root : roots) results.push_back(composition_.known(root).ones);
  return compile(target_, results);
}

Program MatchProgram::conditions(const std::vector<ExprId>& parts) {
  TermId all = kTrue;
  for (const ExprId part : parts) {
    bind(part);
    all = source_.both(all, evaluator_.holds(part));
  }
  return finish({all});
}

Program MatchProgram::constant(ExprId id) {
  bind(id);
  std::vector<TermId> roots;
  for (const Lane& lane : evaluator_.value(id).lanes) roots.push_back(lane.bits);
  return finish(roots);
}

}  // namespace surefold
