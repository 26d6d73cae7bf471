#include "lang/reuse.hpp"

#include <algorithm>

#include "lang/finish.hpp"

namespace surefold {
namespace {

enum class Types { Ignored, Compared };

// For each expression, the first one of the pattern that is written alike, or else itself. The
// root is no model, since it is the instruction that goes.
std::vector<ExprId> find_models(const Body& body, ExprId root, std::size_t pattern_size,
                                Types types) {
  std::vector<ExprId> models(body.exprs.size());
  const std::vector<bool> is_matched = reachable(body, {&root, 1});
  const auto is_alike = [&](const Expr& a, const Expr& b) {
    return a.kind == b.kind && a.index == b.index && a.flags == b.flags &&
           a.flags_from == b.flags_from && a.is_constant == b.is_constant &&
           a.literal == b.literal &&
           (types == Types::Ignored || (a.type == b.type && a.measured == b.measured)) &&
           std::ranges::equal(a.operands, b.operands,
                              [&](ExprId x, ExprId y) { return models[x] == models[y]; });
  };
  for (ExprId id = 0; id < body.exprs.size(); ++id) {
    models[id] = id;
    for (ExprId model = 0; model < std::min<std::size_t>(id, pattern_size); ++model) {
      if (is_alike(body.exprs[id], body.exprs[model]) && is_matched[model] && model != root) {
        models[id] = model;
        break;
      }
    }
  }
  return models;
}

}  // namespace

void share_open_types(BodyBuilder& builder, ExprId pattern) {
  const std::vector<Expr>& exprs = builder.body.exprs;
  TypeSolver& solver = builder.typing.solver();
  const auto is_open = [&](Variable element) {
    return !builder.typing.is_settled(element) &&
           std::ranges::none_of(std::span(exprs).first(builder.pattern_size),
                                [&](const Expr& part) {
                                  return solver.root(part.type.element) == solver.root(element);
                                });
  };
  std::vector<ExprId> models;
  for (std::size_t id = builder.pattern_size; id < exprs.size(); ++id) {
    const Variable element = exprs[id].type.element;
    if (exprs[id].is_constant || !is_open(element)) continue;
    if (models.empty())
      models = find_models(builder.body, pattern, builder.pattern_size, Types::Ignored);
    const Variable model = exprs[models[id]].type.element;
    if (solver.can_unify(model, element)) solver.unify(model, element);
  }
}

void reuse_pattern(Rule& rule, std::size_t pattern_size) {
  Body& body = rule.body;
  const std::vector<ExprId> models = find_models(body, rule.pattern, pattern_size, Types::Compared);
  const auto reuse = [&](ExprId& id) {
    if (id != kNoExpr && id >= pattern_size) id = models[id];
  };
  for (Expr& expr : std::span(body.exprs).subspan(pattern_size)) {
    std::ranges::for_each(expr.operands, reuse);
  }
  reuse(rule.replacement);
  reuse(rule.condition);
}

}  // namespace surefold
