#include "lint/trials.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "hosts/native/native_pass.hpp"
#include "ir/printer.hpp"
#include "ir/reader.hpp"
#include "ir/validator.hpp"
#include "lint/guard_terms.hpp"
#include "lint/parts.hpp"
#include "lint/pattern_writer.hpp"
#include "lint/succession.hpp"
#include "ruleset/instances.hpp"
#include "support/files.hpp"

namespace surefold {
namespace {

constexpr std::size_t kInstancesTried = 6;
constexpr unsigned kProgramsPerRule = 12;  // where it has constants to vary

ir::Module read_program(const std::string& text, const RuleSet& rules) {
  return ir::read_module(std::make_shared<const SourceFile>("witness.sir", text), rules);
}

class LoopFinder {
 public:
  LoopFinder(const RuleSet& rules, const Target* target) : rules_(rules), target_(target) {
    std::map<const Rule*, Instance> firing;
    for (const Rule& rule : rules.rules) {
      if (!can_fire(rule)) continue;
      instances_[&rule] = instances_of(rules, rule.body, kFewInstances);
      if (!instances_[&rule].empty()) firing[&rule] = instances_[&rule][0];
    }
    succession_.emplace(rules, firing);
  }

  std::vector<Finding> run(const runtime::Tables& tables, runtime::Settings settings) {
    std::map<Features, std::vector<const Rule*>> trials;
    for (const auto& [rule, instances] : instances_) {
      if (instances.empty() || instructions_of(*rule).created.empty()) continue;
      const std::set<Features> machines =
          target_ != nullptr ? std::set{Features()} : succession_->machines_for(*rule);
      for (const Features& features : machines) trials[features].push_back(rule);
    }
    const std::vector<std::string_view> given = settings.features;
    for (const auto& [features, starts] : trials) {
      settings.features = given;
      for (const std::uint32_t feature : features)
        settings.features.emplace_back(rules_.features[feature].name);
      NativePass pass(rules_, tables, settings);
      for (const Rule* rule : starts) try_patterns(*rule, pass, features);
    }
    return std::move(findings_);
  }

 private:
  const std::set<std::string>& programs_for(const Rule& rule) {
    const auto [entry, is_new] = programs_.try_emplace(&rule);
    if (!is_new) return entry->second;
    std::vector<Instance> instances = instances_[&rule];
    if (target_ != nullptr) {
      std::erase_if(instances, [&](const Instance& instance) {
        return !holds_on(*target_, rules_, rule.guard, instance);
      });
    }
    const bool has_constants = std::ranges::any_of(rule.body.inputs, &Input::is_constant);
    const std::size_t count =
        has_constants ? kProgramsPerRule : std::min(instances.size(), kInstancesTried);
    const std::vector<Wide> telling =
        has_constants ? succession_->telling_constants(rule) : std::vector<Wide>();
    for (std::size_t i = 0; i < count && !instances.empty(); ++i) {
      PatternWriter writer(rules_, i);
      writer.favour(telling);
      std::string program = writer.witness(rule, instances[i * instances.size() / count]);
      if (!program.empty()) entry->second.insert(std::move(program));
    }
    return entry->second;
  }

  void try_patterns(const Rule& start, NativePass& pass, const Features& features) {
    for (const std::string& program : programs_for(start)) {
      ir::Module module = read_program(program, rules_);
      const std::vector<std::string> names = pass.run(module.functions[0]);
      if (names.empty()) continue;
      if (known_.insert(names).second)
        report(names, features, ir::print_module(read_program(program, rules_)));
      return;
    }
  }

  void report(const std::vector<std::string>& names, const Features& features,
              std::string witness) {
    Finding finding{Finding::Kind::Loop};
    for (const std::string& name : names)
      finding.rules.push_back(&*std::ranges::find(rules_.rules, name, &Rule::name));
    finding.place = finding.rules[0]->span;
    finding.message =
        fmt::format("`{}` {} for ever", fmt::join(names, "`, `"),
                    names.size() == 1 ? "rewrites its own result" : "rewrite each other");
    std::vector<std::string> changes;
    for (const std::uint32_t feature : features)
      changes.push_back("+" + rules_.features[feature].name);
    if (!changes.empty())
      finding.message += fmt::format(" under `--mattr {}`", fmt::join(changes, ","));
    finding.witness = std::move(witness);
    findings_.push_back(std::move(finding));
  }

  const RuleSet& rules_;
  const Target* target_;
  std::map<const Rule*, std::vector<Instance>> instances_;
  std::optional<Succession> succession_;
  std::map<const Rule*, std::set<std::string>> programs_;
  std::set<std::vector<std::string>> known_;
  std::vector<Finding> findings_;
};

// Under core's name, whichever dialect gives it its edges.
bool is_core_operation(const RuleSet& rules, const Operation& operation) {
  const bool is_from_core =
      operation.span.file->path().starts_with(shipped_rules_folder() + "/ops/core/");
  return is_from_core ? !operation.name.starts_with("core.")
                      : rules.find_operation("core." + operation.name).has_value();
}

}  // namespace

std::vector<Finding> find_loops(const RuleSet& rules, const runtime::Tables& tables,
                                const Target* target, const runtime::Settings& settings) {
  return LoopFinder(rules, target).run(tables, settings);
}

std::vector<Finding> find_unlowered(const RuleSet& rules, const runtime::Tables& tables,
                                    const Target& target, const runtime::Settings& settings) {
  std::vector<Finding> findings;
  NativePass pass(rules, tables, settings);
  for (OpId id = 0; id < rules.operations.size(); ++id) {
    const Operation& operation = rules.operations[id];
    if (!operation.is_instruction || !operation.is_lanewise || !is_core_operation(rules, operation))
      continue;
    for (const Instance& instance : instances_of(rules, operation.body, kFewInstances)) {
      const auto is_held = [&](Type type) {
        return type.kind == TypeKind::Int && target.holds(type);
      };
      const Type result = instance[operation.body.exprs[operation.result].type];
      std::vector<Type> operands;
      for (const Input& input : operation.body.inputs) operands.push_back(instance[input.type]);
      if (!is_held(result) || !std::ranges::all_of(operands, is_held)) continue;
      ir::Module module = read_program(PatternWriter(rules, 0).alone(id, result, operands), rules);
      std::string witness = ir::print_module(module);
      ir::Function& function = module.functions[0];
      pass.run(function);
      const bool is_lowered = std::ranges::all_of(function.operations(), [&](ir::ValueId value) {
        return target.is_legal(function.values[value].index, function.values[value].type,
                               function.operand_types(value));
      });
      if (is_lowered) continue;
      findings.push_back(
          {Finding::Kind::Unlowered,
           {},
           {},
           fmt::format("no rules lower `{}` for `{}`", ir::form_text(rules, id, result, operands),
                       target.profile().name),
           std::move(witness)});
    }
  }
  return findings;
}

}  // namespace surefold
