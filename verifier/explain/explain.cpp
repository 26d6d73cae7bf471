#include "explain/explain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "explain/conditions.hpp"
#include "explain/edits.hpp"
#include "lang/printer.hpp"
#include "prove/judge.hpp"
#include "ruleset/instances.hpp"
#include "support/clock.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

constexpr double kSecondsForCandidate = 0.5;  // at each instance
constexpr double kSecondsForEdits = 1.5;
constexpr std::size_t kMostEdits = 3;

bool is_sound(Verdict verdict) {
  return verdict == Verdict::Proved || verdict == Verdict::Approximate;
}

// The types of the inputs that differ between instances: `i8`, or `a: i8, b: i16`.
std::string open_types(const Rule& rule, const Instance& instance) {
  std::set<unsigned> slots;
  std::vector<std::string> parts;
  std::string only;
  const auto add = [&](const std::string& name, TypeRef type) {
    if (rule.body.element_slots[type.element].listed.size() < 2 &&
        rule.body.lane_slots[type.lanes].listed.size() < 2)
      return;
    only = type_name(instance[type]);
    if (slots.insert(type.element).second) parts.push_back(name + ": " + only);
  };
  for (const Input& input : rule.body.inputs) add(input.name, input.type);
  add("result", rule.body.exprs[rule.pattern].type);
  if (parts.empty()) return describe(rule, instance);
  return parts.size() == 1 ? only : fmt::format("({})", fmt::join(parts, ", "));
}

class Mender {
 public:
  Mender(Explanation& explanation, const Workbench& bench, const RuleSet& rules, const Rule& rule,
         SolverOptions solver)
      : explanation_(explanation),
        bench_(bench.around(rules, rule)),
        rules_(rules),
        rule_(rule),
        written_(*rule.written),
        solver_(solver) {
    solver_.timeout_seconds = std::min(solver_.timeout_seconds, kSecondsForCandidate);
  }

  void mend() {
    const std::vector<Instance> instances = instances_of(rules_, rule_.body);
    std::vector<bool> holds;
    for (const Instance& instance : instances) {
      Obligation obligation = make_obligation(rules_, rule_, instance);
      const Verdict verdict = judge(obligation, rule_.is_approximate, solver_).verdict;
      holds.push_back(is_sound(verdict));
      if (verdict != Verdict::Unknown)
        (holds.back() ? explanation_.holds_at : explanation_.fails_at)
            .push_back(open_types(rule_, instance));
    }
    add_conditions();
    add_restriction(instances, holds);
    add_edits();
  }

  void loosen() {
    for (const Edit& edit : loosenings_of(written_)) {
      const std::optional<RuleSet> loose = bench_.try_read(edit.rule);
      if (!loose) continue;
      const Verdict verdict = check_last(*loose, solver_).verdict;
      if (is_sound(verdict))
        add(edit.kind, fmt::format("`{}` is not needed", edit.change), edit.rule);
      if (verdict != Verdict::Refuted || rule_.is_approximate) continue;
      const Scope scope = reads_only_constants() ? Scope::Constants : Scope::AllInputs;
      const auto found =
          find_condition(bench_, *loose, Evidence(*loose, loose->rules.back(), scope), solver_);
      if (!found || can_hold(edit.change, found->text, edit.rule) != Verdict::Vacuous ||
          can_hold(found->text, edit.change, edit.rule) != Verdict::Proved) {
        continue;
      }
      add(edit.kind, fmt::format("`{}` is enough for `{}`", found->text, edit.change),
          with_condition(edit.rule, found->text), found->is_weakest);
    }
  }

 private:
  bool reads_only_constants() const { return rule_.body.exprs[rule_.condition].is_constant; }

  // Proved if the first condition can hold without the second, and vacuous if it cannot.
  Verdict can_hold(const std::string& first, const std::string& second,
                   const syntax::Rule& rule) const {
    const auto both =
        bench_.try_read(with_condition(rule, fmt::format("({}) && !({})", first, second)));
    return both ? check_last(*both, solver_).verdict : Verdict::Unknown;
  }

  void add(Repair::Kind kind, std::string change, const syntax::Rule& rule,
           bool is_weakest = false) {
    const std::string text = to_text(rule);
    if (std::ranges::count(explanation_.repairs, text, &Repair::rule) != 0) return;
    explanation_.repairs.push_back({kind, std::move(change), text, is_weakest});
  }

  // The number of instances at which it is proved, if it is at all of its own.
  std::size_t proved_instances(const syntax::Rule& rule) const {
    const std::optional<RuleSet> candidate = bench_.try_read(rule);
    if (!candidate) return 0;
    const RuleResult result = check_last(*candidate, solver_);
    return is_sound(result.verdict) ? result.instances : 0;
  }

  // A condition on constants costs the pass nothing, so one is looked for apart.
  void add_conditions() {
    const std::optional<RuleSet> alone = bench_.try_read(written_);
    if (!alone || rule_.is_approximate) return;
    const auto constants = std::ranges::count(rule_.body.inputs, true, &Input::is_constant);
    for (const Scope scope : {Scope::Constants, Scope::AllInputs}) {
      if (scope == Scope::Constants ? constants == 0 : constants == std::ssize(rule_.body.inputs))
        continue;
      const auto found =
          find_condition(bench_, *alone, Evidence(*alone, alone->rules.back(), scope), solver_);
      if (!found) continue;
      add(Repair::Kind::Condition, fmt::format("require `{}`", found->text),
          with_condition(written_, found->text), found->is_weakest);
      if (found->is_weakest) return;
    }
  }

  void add_restriction(const std::vector<Instance>& instances, const std::vector<bool>& holds) {
    for (const Input& input : rule_.body.inputs) {
      std::map<Type, bool> always_holds;
      for (std::size_t i = 0; i < instances.size(); ++i) {
        always_holds.try_emplace(instances[i][input.type], true).first->second &= holds[i];
      }
      std::vector<Type> types;
      std::vector<std::string> names;
      for (const auto& [type, is_right] : always_holds) {
        if (is_right) names.push_back(type_name(types.emplace_back(type)));
      }
      if (types.empty()) continue;
      const syntax::Rule narrower = restricted(written_, input.name, types);
      if (proved_instances(narrower) == 0) continue;
      return add(Repair::Kind::Widths,
                 fmt::format("hold `{}` to {}", input.name, fmt::join(names, ", ")), narrower);
    }
  }

  void add_edits() {
    const Deadline deadline(kSecondsForEdits);
    const std::size_t limit = explanation_.repairs.size() + kMostEdits;
    for (const Edit& edit : edits_of(written_)) {
      if (deadline.passed() || explanation_.repairs.size() == limit) return;
      if (proved_instances(edit.rule) >= explanation_.result.instances)
        add(edit.kind, edit.change, edit.rule);
    }
  }

  Explanation& explanation_;
  Workbench bench_;
  const RuleSet& rules_;
  const Rule& rule_;
  const syntax::Rule& written_;
  SolverOptions solver_;
};

}  // namespace

Instance instance_of(const RuleSet& rules, const Rule& rule, const Counterexample& example) {
  return instances_of(rules, rule.body).at(example.instance);
}

Explanation trace_result(const RuleSet& rules, const Rule& rule, RuleResult result,
                         const SolverOptions& solver) {
  Explanation explanation{std::move(result), rule.written ? to_text(*rule.written) : ""};
  std::optional<Counterexample>& example = explanation.result.counterexample;
  if (!example) return explanation;
  Inquiry inquiry(rules, rule, instance_of(rules, rule, *example), solver);
  // The simplest input of all may show a milder fault than the one that was found.
  const std::optional<Model> simplest =
      inquiry.has_one_kind_of_fault() ? inquiry.simplest() : std::nullopt;
  const Model model = simplest ? *simplest : inquiry.with_inputs(example->inputs);
  explanation.trace = inquiry.trace(model);
  inquiry.restate(*example, model);
  return explanation;
}

void look_further(Explanation& explanation, const Workbench& bench, const RuleSet& rules,
                  const Rule& rule, const SolverOptions& solver) {
  if (const std::optional<Counterexample>& example = explanation.result.counterexample) {
    explanation.share = Inquiry(rules, rule, instance_of(rules, rule, *example), solver).share();
    Mender(explanation, bench, rules, rule, solver).mend();
  } else if (is_sound(explanation.result.verdict)) {
    Mender(explanation, bench, rules, rule, solver).loosen();
  }
}

}  // namespace surefold
