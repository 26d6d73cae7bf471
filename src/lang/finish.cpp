#include "lang/finish.hpp"

namespace surefold {

bool is_measurement(const Expr& expr) {
  return expr.kind == ExprKind::Width || expr.kind == ExprKind::LaneCount;
}

void assign_slots(Body& body, Typing& typing, std::span<const TypeRef> first) {
  for (const TypeRef type : first) typing.slots_of(type, body);
  for (Input& input : body.inputs) input.type = typing.slots_of(input.type, body);
  for (Expr& expr : body.exprs) {
    expr.type = typing.slots_of(expr.type, body);
    if (is_measurement(expr)) expr.measured = typing.slots_of(expr.measured, body);
  }
  typing.add_type_lists(body);
}

std::vector<bool> reachable(const Body& body, std::span<const ExprId> roots) {
  std::vector<bool> is_read(body.exprs.size());
  for (const ExprId root : roots) {
    if (root != kNoExpr) is_read[root] = true;
  }
  for (std::size_t id = body.exprs.size(); id-- > 0;) {
    if (!is_read[id]) continue;
    for (const ExprId operand : body.exprs[id].operands) is_read[operand] = true;
    if (body.exprs[id].flags_from != kNoExpr) is_read[body.exprs[id].flags_from] = true;
  }
  return is_read;
}

void drop_unused(Body& body, std::span<ExprId* const> roots) {
  std::vector<ExprId> kept = body.requirements;
  for (const ExprId* root : roots) kept.push_back(*root);
  const std::vector<bool> is_read = reachable(body, kept);

  std::vector<ExprId> new_ids(body.exprs.size());
  const auto renumber = [&](ExprId& id) { id = id == kNoExpr ? id : new_ids[id]; };
  ExprId count = 0;
  for (ExprId id = 0; id < body.exprs.size(); ++id) {
    Expr& expr = body.exprs[id];
    if (!is_read[id] && expr.kind != ExprKind::Input) continue;
    for (ExprId& operand : expr.operands) renumber(operand);
    renumber(expr.flags_from);
    if (count != id) body.exprs[count] = std::move(expr);
    new_ids[id] = count++;
  }
  body.exprs.resize(count);
  body.exprs.shrink_to_fit();
  for (ExprId& requirement : body.requirements) renumber(requirement);
  for (ExprId* root : roots) renumber(*root);
}

void reject_open_type(const Expr& expr) {
  throw InputError(expr.span, "nothing settles the type of this",
                   "give it with `@type`, as in `zext@i32(a)` or `1@i32`");
}

}  // namespace surefold
