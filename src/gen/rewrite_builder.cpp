#include "gen/rewrite_builder.hpp"

#include <algorithm>
#include <map>

#include "gen/match_program.hpp"
#include "ruleset/instances.hpp"

namespace surefold {
namespace {

using runtime::Argument;
using runtime::GuardStep;
using runtime::kNoPosition;

// Every new constant is put to each of the automaton's tests.
bool is_cheap(const Program& program) {
  constexpr std::size_t kMostSteps = 24;
  return program.steps.size() <= kMostSteps && program.widest <= 64 &&
         std::ranges::none_of(program.steps, is_float, &Step::primitive);
}

class RewriteBuilder {
 public:
  RewriteBuilder(const RuleSet& rules, const Rule& rule, const RuleShape& shape,
                 const Instance& instance, Transfers& transfers, TableWriter& writer)
      : rules_(rules),
        rule_(rule),
        exprs_(rule.body.exprs),
        shape_(shape),
        instance_(instance),
        transfers_(transfers),
        writer_(writer) {}

  std::optional<runtime::Rewrite> build() {
    if (!sort_conditions()) return std::nullopt;

    std::vector<std::uint32_t> checks;
    for (const auto& entry : checks_) checks.push_back(entry.second);
    add_guard(rule_.guard);
    std::vector<std::uint32_t> makers;
    makers.reserve(shape_.builds.size());
    for (const ExprId id : shape_.builds) makers.push_back(maker_of(id));
    return runtime::Rewrite{root_item(), 0, shorten(writer_.guards.add(guard_)),
                            shorten(writer_.indices.add(checks)),
                            writer_.indices.add(makers).first};
  }

 private:
  MatchProgram new_program() const {
    return {rules_, rule_, shape_, instance_, transfers_, writer_};
  }
  Type type_of(ExprId id) const { return instance_[exprs_[id].type]; }

  std::uint32_t call(const Program& program, const MatchProgram& maker, Type result, bool is_hot) {
    return writer_.call(writer_.routine(program, is_hot), maker.arguments(), result);
  }

  std::uint32_t signature_of(ExprId id) {
    std::vector<Type> operands;
    for (const ExprId operand : exprs_[id].operands) operands.push_back(type_of(operand));
    return writer_.signature(exprs_[id].index, type_of(id), operands);
  }

  // A cheap condition on one scalar constant goes into the automaton. The rest are checked after
  // the match, cheapest first. Returns false if one can never hold.
  bool sort_conditions() {
    for (const ExprId part : shape_.conditions) {
      MatchProgram maker = new_program();
      const Program program = maker.conditions({part});
      const std::vector<Argument>& read = maker.arguments();
      if (program.steps.back().primitive == Primitive::Constant) {
        if (program.steps.back().a == 0) return false;
      } else if (is_cheap(program) && read.size() == 1 && read[0].kind == Argument::Kind::Lane &&
                 !type_of(shape_.exprs[read[0].position]).is_vector()) {
        tests_[shape_.exprs[read[0].position]].push_back(part);
      } else {
        checks_.emplace(std::ranges::max(read, {}, &Argument::kind).kind,
                        call(program, maker, Type::boolean(),
                             std::ranges::none_of(program.steps, is_float, &Step::primitive)));
      }
    }
    return true;
  }

  // Operands come after their users, so items are made from the last position back.
  std::uint32_t root_item() {
    std::vector<std::uint32_t> items(shape_.exprs.size());
    for (std::size_t at = items.size(); at-- > 0;) {
      const ExprId id = shape_.exprs[at];
      const std::uint16_t first = shape_.first_operands[at];
      if (first != kNoPosition) {
        const auto operands = items.begin() + first;
        items[at] = writer_.instruction_item(
            signature_of(id), {operands, operands + std::ssize(exprs_[id].operands)});
      } else if (exprs_[id].is_constant) {
        items[at] = constant_item(id);
      }
    }
    return items[0];
  }

  std::uint32_t constant_item(ExprId id) {
    const Type element = type_of(id).element();
    if (exprs_[id].kind == ExprKind::Literal) {
      return writer_.literal_item(element, {literal_bits(exprs_[id], instance_).value()});
    }
    if (!shape_.reads_input[id]) {
      return writer_.literal_item(element, new_program().constant(id).run({}));
    }
    const auto parts = tests_.find(id);
    return writer_.constant_item(
        element, parts == tests_.end()
                     ? runtime::kNone
                     : writer_.routine(new_program().conditions(parts->second), true));
  }

  std::uint32_t maker_of(ExprId id) {
    if (!exprs_[id].is_constant) return signature_of(id);
    MatchProgram maker = new_program();
    return call(maker.constant(id), maker, type_of(id), false);
  }

  void add_guard(const Guard& guard) {
    switch (guard.kind) {
      case Guard::Kind::True: return guard_.push_back({GuardStep::Kind::True, 0});
      case Guard::Kind::Feature: return guard_.push_back({GuardStep::Kind::Feature, guard.index});
      case Guard::Kind::Legal: {
        std::vector<Type> operands;
        for (const TypeRef type : std::span(guard.types).subspan(1))
          operands.push_back(instance_[type]);
        return guard_.push_back(
            {GuardStep::Kind::Legal,
             writer_.signature(guard.index, instance_[guard.types[0]], operands)});
      }
      case Guard::Kind::Not:
        add_guard(guard.operands[0]);
        return guard_.push_back({GuardStep::Kind::Not, 0});
      case Guard::Kind::And:
      case Guard::Kind::Or:
        add_guard(guard.operands[0]);
        for (const Guard& operand : std::span(guard.operands).subspan(1)) {
          add_guard(operand);
          guard_.push_back(
              {guard.kind == Guard::Kind::And ? GuardStep::Kind::And : GuardStep::Kind::Or, 0});
        }
    }
  }

  const RuleSet& rules_;
  const Rule& rule_;
  const std::vector<Expr>& exprs_;
  const RuleShape& shape_;
  const Instance& instance_;
  Transfers& transfers_;
  TableWriter& writer_;

  std::map<ExprId, std::vector<ExprId>> tests_;
  std::multimap<Argument::Kind, std::uint32_t> checks_;  // by the costliest thing that each reads
  std::vector<GuardStep> guard_;
};

}  // namespace

std::optional<runtime::Rewrite> make_rewrite(const RuleSet& rules, const Rule& rule,
                                             const RuleShape& shape, const Instance& instance,
                                             Transfers& transfers, TableWriter& writer) {
  return RewriteBuilder(rules, rule, shape, instance, transfers, writer).build();
}

}  // namespace surefold
