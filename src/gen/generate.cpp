#include "gen/generate.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "gen/composition.hpp"
#include "gen/rewrite_builder.hpp"
#include "ir/kernels.hpp"
#include "ruleset/instances.hpp"
#include "runtime/graph.hpp"

namespace surefold {
namespace {

// Past these, an operation is folded only by a host that can do so itself.
constexpr std::size_t kMostVectorInstances = 8;
constexpr std::size_t kMostFoldSteps = 128;
constexpr std::size_t kMostHotSteps = 48;
constexpr std::size_t kMostPhases = 32;

class Generator {
 public:
  Generator(const RuleSet& rules, Transfers& transfers, const GenerateOptions& options)
      : rules_(rules), transfers_(transfers), options_(options), writer_(tables_) {}

  PassTables generate(const std::vector<const Rule*>& proved) {
    describe_rule_set();
    for (OpId op = 0; op < rules_.operations.size(); ++op) add_op(op);
    for (const Rule* rule : proved) add_rule(*rule);
    const bool asks_demanded =
        std::ranges::count(tables_.arguments, runtime::Argument::Kind::Demanded,
                           &runtime::Argument::kind) > 0;
    for (runtime::Signature& signature : tables_.signatures) complete(signature, asks_demanded);
    writer_.finish();
    return std::move(tables_);
  }

 private:
  void describe_rule_set() {
    if (rules_.phases.size() > kMostPhases || rules_.operations.size() >= runtime::kSwizzle) {
      throw InputError(fmt::format("a pass has at most {} phases and {} operations", kMostPhases,
                                   runtime::kSwizzle - 1));
    }
    tables_.dialect = rules_.dialect;
    tables_.target = options_.target;
    tables_.phase_count = rules_.phases.size();
    tables_.lower_phase = std::ranges::find(rules_.phases, "lower") - rules_.phases.begin();
    for (const std::string& name : rules_.flag_names)
      tables_.flag_names.push_back(tables_.keep(name));
    for (const Feature& feature : rules_.features) {
      tables_.features.push_back(
          {tables_.keep(feature.name), writer_.indices.add(feature.implies),
           std::ranges::count(options_.target_settings.features, feature.name) > 0});
    }
  }

  bool host_has(OpId op) const {
    return options_.host_ops.empty() ||
           std::ranges::count(options_.host_ops, rules_.operations[op].name) > 0;
  }

  void add_op(OpId id) {
    const Operation& op = rules_.operations[id];
    const bool is_present = op.is_instruction && host_has(id);
    tables_.ops.push_back(
        {is_present ? tables_.keep(op.name) : "", op.flags, {}, op.is_commutative, op.is_lanewise});
    if (!is_present || op.body.inputs.size() > runtime::kMaxOperands) return;
    for (const Edge& edge : op.edges) {
      if (edge.kind == EdgeKind::Either || edge.kind == EdgeKind::Arbitrary) {
        tables_.either_flags |= edge.flag;
      }
    }
    std::vector<Instance> instances;
    const auto is_few = [&] { return op.is_lanewise || instances.size() <= kMostVectorInstances; };
    for_each_instance(rules_, op.body, [&](const Instance& instance) {
      instances.push_back(instance);
      return is_few();
    });
    if (!is_few()) return;
    for (const Instance& instance : instances) {
      std::vector<Type> operands;
      for (const Input& input : op.body.inputs) operands.push_back(instance[input.type]);
      writer_.signature(id, instance[op.body.exprs[op.result].type], operands);
    }
  }

  // An operation among the instructions that the host lacks, if there is one.
  const Operation* first_lacking(const Rule& rule, const std::vector<ExprId>& parts) const {
    for (const ExprId id : parts) {
      const Expr& expr = rule.body.exprs[id];
      if (expr.kind == ExprKind::Call && !expr.is_constant && !host_has(expr.index)) {
        return &rules_.operations[expr.index];
      }
    }
    return nullptr;
  }

  runtime::Range add_builds(const Rule& rule, const RuleShape& shape) {
    std::vector<runtime::Build> builds;
    for (const ExprId id : shape.builds) {
      const Expr& expr = rule.body.exprs[id];
      std::vector<std::uint32_t> operands;
      for (const ExprId operand : expr.operands) {
        if (!expr.is_constant) operands.push_back(shape.numbers[operand]);
      }
      builds.push_back(
          {expr.flags, writer_.indices.add(operands).first,
           expr.flags_from == kNoExpr ? runtime::kNoPosition : shape.places[expr.flags_from],
           expr.is_constant});
    }
    return writer_.builds.add(builds);
  }

  void add_rule(const Rule& rule) {
    const RuleShape shape(rules_, rule);
    if (!shape.can_fire || first_lacking(rule, shape.exprs) != nullptr) return;
    if (const Operation* lacking = first_lacking(rule, shape.builds)) {
      tables_.left_out.emplace_back(rule.name, lacking->name);
      return;
    }
    for (const Expr& expr : rule.body.exprs) {
      if (expr.kind == ExprKind::Call && expr.is_constant &&
          !ir::is_computable(rules_, expr.index)) {
        tables_.left_out.emplace_back(rule.name, rules_.operations[expr.index].name);
        return;
      }
    }
    for_each_instance(rules_, rule.body, [&](const Instance& instance) {
      if (auto rewrite = make_rewrite(rules_, rule, shape, instance, transfers_, writer_)) {
        rewrite->rule = tables_.rules.size();
        tables_.rewrites.push_back(*rewrite);
      }
      return true;
    });
    for (const ExprId id : shape.exprs) {
      const Expr& expr = rule.body.exprs[id];
      if (expr.kind == ExprKind::Call) is_in_patterns_[expr.index] = true;
    }
    std::uint32_t phases = 0;
    for (const std::uint32_t phase : rule.phases) phases |= 1U << phase;
    tables_.rules.push_back({tables_.keep(rule.name), writer_.positions.add(shape.positions),
                             add_builds(rule, shape), phases, shape.numbers[rule.replacement],
                             shape.overlap, rule.is_lanewise});
  }

  void complete(runtime::Signature& signature, bool asks_demanded) {
    const auto first = tables_.types.begin() + signature.operands.first;
    const std::vector<Type> operands(first, first + signature.operands.count);
    const OpId op = signature.op;
    if (!options_.target.empty()) signature.legal = legal_lane_counts(signature, operands);
    // A guard may ask about types at which the operation does not exist.
    if (!host_has(op) || !admits(rules_, op, operands, signature.result) ||
        !ir::is_computable(rules_, op)) {
      return;
    }
    const Program fold = ir::fold_program(rules_, op, signature.result, operands);
    if (fold.steps.size() <= kMostFoldSteps) signature.fold = writer_.routine(fold, false);
    // Narrow arithmetic is too rare to be worth the code.
    const auto is_hot = [&](const Program& program) {
      return is_in_patterns_[op] && (program.widest >= 32 || program.widest == 1) &&
             program.steps.size() <= kMostHotSteps;
    };
    if (auto known = known_bits_program(transfers_, rules_, op, signature.result, operands)) {
      signature.known = writer_.routine(*known, is_hot(*known));
    }
    if (!asks_demanded || operands.size() > runtime::kInlineOperands) return;
    if (auto demanded = demanded_bits_program(transfers_, rules_, op, signature.result, operands)) {
      signature.demanded = writer_.routine(*demanded, is_hot(*demanded));
    }
  }

  std::uint64_t legal_lane_counts(const runtime::Signature& signature,
                                  std::vector<Type> operands) const {
    const auto& is_legal = options_.target_settings.is_legal;
    std::uint64_t counts = is_legal({signature.op, signature.result, runtime::slice_of(operands)});
    if (!rules_.operations[signature.op].is_lanewise || signature.result.is_vector()) return counts;
    for (unsigned lanes = 2; lanes <= kMaxLanes; ++lanes) {
      for (Type& type : operands) type = type.with_lanes(lanes);
      if (is_legal(
              {signature.op, signature.result.with_lanes(lanes), runtime::slice_of(operands)})) {
        counts |= std::uint64_t{1} << (lanes - 1);
      }
    }
    return counts;
  }

  const RuleSet& rules_;
  Transfers& transfers_;
  const GenerateOptions& options_;
  std::vector<bool> is_in_patterns_ = std::vector<bool>(rules_.operations.size());
  PassTables tables_;
  TableWriter writer_;
};

}  // namespace

PassTables generate_tables(const CheckedRules& checked, Transfers& transfers,
                           const GenerateOptions& options) {
  return Generator(checked.rule_set(), transfers, options).generate(checked.proved());
}

}  // namespace surefold
