#include "explain/inquiry.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "prove/floats/lowering.hpp"
#include "prove/shrink.hpp"
#include "prove/words/sampler.hpp"
#include "support/clock.hpp"
#include "term/compile.hpp"

namespace surefold {
namespace {

using enum Primitive;
using State = ConcreteLane::State;

constexpr double kSecondsToSimplify = 0.3;
constexpr unsigned kMostBitsTried = 16;

bool has_lane(const ConcreteValue& value, State state) {
  return std::ranges::count(value.lanes, state, &ConcreteLane::state) != 0;
}

}  // namespace

Inquiry::Inquiry(const RuleSet& rules, const Rule& rule, const Instance& instance,
                 const SolverOptions& solver)
    : rules_(rules),
      rule_(rule),
      instance_(instance),
      solver_(solver),
      obligation_(make_obligation(rules, rule, instance, {.keeps_steps = true})) {}

std::vector<TermId> Inquiry::inputs_in_order() const {
  std::vector<TermId> terms;
  for (const auto part : {&Lane::poison, &Lane::bits}) {
    for (const Value& input : obligation_.inputs) {
      for (const Lane& lane : input.lanes) {
        if (lane.*part != kFalse) terms.push_back(lane.*part);
      }
    }
  }
  return terms;
}

TermId Inquiry::has_inputs(const Model& model) {
  TermArena& arena = obligation_.arena;
  TermId all = kTrue;
  for (const TermId input : inputs_in_order()) {
    all = arena.both(all, arena.with_constant(Eq, input, model[input_number(arena, input)]));
  }
  return all;
}

std::optional<Model> Inquiry::simplest(std::span<const Model> seen) {
  TermArena& arena = obligation_.arena;
  TermId claim = obligation_.violation;
  for (const Model& model : seen) claim = arena.both(claim, arena.negation(has_inputs(model)));
  Decision best = decide(arena, claim, solver_);
  if (best.answer != Answer::Possible) return std::nullopt;
  shrink_model(arena, claim, best.model, Deadline(solver_.timeout_seconds));

  // Each input is lowered by bisection, and then held while the next is.
  const Deadline deadline(kSecondsToSimplify);
  for (const TermId input : inputs_in_order()) {
    const auto value = [&] { return best.model[input_number(arena, input)]; };
    for (Wide least = 0; least < value() && !deadline.passed();) {
      const Wide bound = least == 0 ? value() - 1 : least + (value() - least - 1) / 2;
      const TermId is_lower = arena.with_constant(Ult, input, bound + 1);
      Decision lower =
          decide(arena, arena.both(claim, is_lower), {.timeout_seconds = deadline.seconds_left()});
      if (lower.answer == Answer::Possible) {
        best = std::move(lower);
        shrink_model(arena, arena.both(claim, is_lower), best.model, deadline);
        least = std::max<Wide>(least, value() == 0 ? 0 : 1);
      } else {
        least = bound + 1;
      }
    }
    claim = arena.both(claim, arena.with_constant(Eq, input, value()));
  }
  return best.model;
}

Model Inquiry::with_inputs(std::span<const NamedValue> inputs) {
  TermArena& arena = obligation_.arena;
  Model model(arena.inputs().size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    for (std::size_t lane = 0; lane < inputs[i].value.lanes.size(); ++lane) {
      const ConcreteLane& given = inputs[i].value.lanes[lane];
      const Lane& terms = obligation_.inputs[i].lanes[lane];
      model[input_number(arena, terms.bits)] = given.bits;
      if (terms.poison != kFalse)
        model[input_number(arena, terms.poison)] = given.state == State::Poison;
    }
  }
  Decision worst = decide(arena, arena.both(obligation_.violation, has_inputs(model)), solver_);
  return worst.answer == Answer::Possible ? std::move(worst.model) : model;
}

bool Inquiry::has_one_kind_of_fault() const {
  return obligation_.has_inner_choice == kFalse &&
         !has_floats(obligation_.arena, obligation_.violation);
}

void Inquiry::restate(Counterexample& example, const Model& model) const {
  const std::size_t place = example.instance;
  example = read_counterexample(obligation_, rule_, model);
  example.instance = place;
}

Trace Inquiry::trace(const Model& model) const {
  Trace trace{read_counterexample(obligation_, rule_, model).inputs};
  std::vector<bool> is_shown(rule_.body.exprs.size());
  trace.pattern = trace_node(rule_.pattern, model, is_shown);
  trace.replacement = trace_node(rule_.replacement, model, is_shown);
  trace.meets_condition = is_model(obligation_.arena, obligation_.condition, model);
  trace.is_violation = is_model(obligation_.arena, obligation_.violation, model);
  return trace;
}

TraceNode Inquiry::trace_node(ExprId id, const Model& model, std::vector<bool>& is_shown) const {
  const Expr& expr = rule_.body.exprs[id];
  const ObligationStep& step = obligation_.steps[id].value();
  const ConcreteValue open = read_value(obligation_.arena, step.outcome, model);
  const bool is_root = id == rule_.pattern || id == rule_.replacement;
  TraceNode node{
      {},
      is_root ? open
              : read_value(obligation_.arena, {step.chosen, {}, step.outcome.undefined}, model)};
  node.label = label(expr, node.value);
  if (!expr.operands.empty() && is_shown[id]) {
    node.note = "as above";
    return node;
  }
  is_shown[id] = true;
  for (const ExprId operand : expr.operands)
    node.operands.push_back(trace_node(operand, model, is_shown));

  const auto is_poison = [](const TraceNode& operand) {
    return has_lane(operand.value, State::Poison);
  };
  if (has_lane(open, State::Undefined)) {
    node.note = "undefined behaviour starts here";
  } else if (is_poison(node) && std::ranges::none_of(node.operands, is_poison)) {
    node.note = "poison starts here";
  } else if (has_lane(open, State::Arbitrary)) {
    node.note = is_root ? "the result is arbitrary" : "the result is arbitrary, and may be this";
  }
  return node;
}

std::string Inquiry::label(const Expr& expr, const ConcreteValue& value) const {
  if (expr.kind == ExprKind::Input) return rule_.body.inputs[expr.index].name;
  if (expr.kind == ExprKind::Width) return "width";
  if (expr.kind != ExprKind::Call) return expr.kind == ExprKind::Vector ? "vector" : "literal";
  const std::vector<std::string> flags = rules_.names_of(expr.flags);
  return rules_.operations[expr.index].name_at(value.type) +
         (flags.empty() ? "" : fmt::format("[{}]", fmt::join(flags, ", "))) +
         (expr.name.empty() || expr.name.starts_with('.') ? "" : " as " + expr.name);
}

// No input is poison, and each open choice is made at random.
FailureShare Inquiry::share() const {
  const TermArena& arena = obligation_.arena;
  const Program program = compile(arena, std::array{obligation_.condition, obligation_.violation});
  unsigned bits = 0;
  for (const Value& input : obligation_.inputs) bits += input.type.width * input.type.lanes;

  FailureShare share{.is_exact = bits <= kMostBitsTried};
  Sampler sampler(arena, obligation_.violation);
  Model model(arena.inputs().size());
  for (std::uint64_t round = 0; round >> std::min(bits, kMostBitsTried) == 0; ++round) {
    for (std::size_t i = 0; i < model.size(); ++i) {
      model[i] =
          join_halves(sampler.random(), sampler.random()) & ones(arena.width(arena.inputs()[i]));
    }
    std::uint64_t digits = round;
    for (const Value& input : obligation_.inputs) {
      for (const Lane& lane : input.lanes) {
        if (lane.poison != kFalse) model[input_number(arena, lane.poison)] = 0;
        if (!share.is_exact) continue;
        model[input_number(arena, lane.bits)] = digits & ones(input.type.width);
        digits >>= input.type.width;
      }
    }
    const std::vector<Wide> values = program.run(model);
    share.tried += low_half(values[0]);
    share.failed += low_half(values[1]);
  }
  return share;
}

}  // namespace surefold
