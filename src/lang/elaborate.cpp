#include "lang/elaborate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "lang/elaborate_rule.hpp"

namespace surefold {
namespace {

using syntax::Block;
using syntax::Item;

constexpr std::uint32_t kMainPhase = 1;
constexpr std::size_t kMostPhases = 1'000;
constexpr std::size_t kMostFeatures = 10'000;
constexpr std::size_t kMostImplications = 10'000;
constexpr std::size_t kMostParts = 4'000'000;  // of all rules together

// Such a fault ends the reading, where any other leaves out one item.
struct TooLarge {
  Diagnostic error;
};

void check_count(std::size_t count, std::size_t most, std::string_view what, Span span) {
  if (count > most) throw TooLarge{{span, fmt::format("a rule set has at most {} {}", most, what)}};
}

// What the blocks around a rule say of it.
struct Surroundings {
  std::vector<std::uint32_t> phases = {kMainPhase};
  std::vector<const syntax::Expr*> guards;
};

std::shared_ptr<const syntax::Rule> with_surroundings(syntax::Rule rule, const Surroundings& around,
                                                      syntax::Origin origin) {
  rule.guard.reset();
  for (const syntax::Expr* guard : around.guards) syntax::conjoin(rule.guard, *guard);
  rule.origin = origin;
  return std::make_shared<const syntax::Rule>(std::move(rule));
}

class Elaborator {
 public:
  Elaborator(const ElaborationInput& input, RuleSet& rules, std::vector<Diagnostic>& errors)
      : input_(input),
        rules_(rules),
        errors_(errors),
        names_{rules, input.known_dialects},
        definitions_(rules, input.widths, errors) {}

  void run() {
    std::deque<Unit> units;
    for (const auto& [file, layer, gives_rules, imports] : input_.parts) {
      const auto* origin = file->setting<syntax::Origin>();
      units.push_back({layer, origin == nullptr ? syntax::Origin::Native : *origin});
      // What a file imports comes before a `def` of the same name in some unrelated file.
      for (std::size_t i = 0; i + 1 < units.size(); ++i) {
        if (units[i].layer != Layer::User || std::ranges::count(imports, input_.parts[i].file) == 0)
          continue;
        units.back().own.insert(units[i].own.begin(), units[i].own.end());
      }
      declare(file->items, units.back());
      rules_.sources.push_back(file->source);
    }
    link_features();
    definitions_.elaborate_all();
    for (std::size_t i = 0; i < units.size(); ++i) {
      rule_places_.clear();
      if (input_.parts[i].gives_rules) add_rules(input_.parts[i].file->items, units[i], {});
    }
  }

 private:
  bool is_ruled_out(const syntax::Expr& guard) const {
    return settled_by_dialect(guard, names_) == false;
  }

  void declare(const std::vector<Item>& items, Unit& unit) {
    for (const Item& item : items) {
      if (errors_.size() >= kMostErrors) return;
      if (const auto* definition = std::get_if<syntax::Definition>(&item.content)) {
        definitions_.declare(*definition, unit);
      } else if (const auto* features = std::get_if<syntax::Features>(&item.content)) {
        declare_features(*features);
      } else if (const auto* block = std::get_if<Block>(&item.content)) {
        if (block->kind != Block::Kind::When || !is_ruled_out(block->guard))
          declare(block->items, unit);
      }
    }
  }

  std::vector<Feature>::iterator find_feature(const std::string& name) {
    return std::ranges::find(rules_.features, name, &Feature::name);
  }

  void declare_features(const syntax::Features& features) {
    for (const syntax::Name& name : features.names) {
      if (std::ranges::count(input_.known_dialects, name.text) != 0) {
        errors_.emplace_back(name.span, fmt::format("`{}` is the name of a dialect", name.text));
      }
      if (find_feature(name.text) == rules_.features.end()) rules_.features.push_back({name.text});
      check_count(rules_.features.size(), kMostFeatures, "features", name.span);
    }
    implications_.push_back(&features);
  }

  void link_features() {
    std::size_t count = 0;
    for (const syntax::Features* features : implications_) {
      for (const syntax::Name& implied : features->implied) {
        check_count(count += features->names.size(), kMostImplications, "implications",
                    implied.span);
        reporting([&] { check_feature_names(syntax::name(implied.text, implied.span), names_); });
        const auto found = find_feature(implied.text);
        if (found == rules_.features.end()) continue;
        for (const syntax::Name& name : features->names) {
          find_feature(name.text)->implies.push_back(found - rules_.features.begin());
        }
      }
    }
  }

  std::vector<std::uint32_t> phases_named(std::span<const syntax::Name> names) {
    std::vector<std::uint32_t> phases;
    for (const syntax::Name& name : names) {
      phases.push_back(std::ranges::find(rules_.phases, name.text) - rules_.phases.begin());
      if (phases.back() == rules_.phases.size()) rules_.phases.push_back(name.text);
      check_count(rules_.phases.size(), kMostPhases, "phases", name.span);
    }
    std::ranges::sort(phases);
    phases.erase(std::unique(phases.begin(), phases.end()), phases.end());
    return phases;
  }

  void add_rules(const std::vector<Item>& items, const Unit& unit, const Surroundings& around) {
    for (const Item& item : items) {
      if (const auto* rule = std::get_if<syntax::Rule>(&item.content)) {
        reporting([&] { add_rule(*rule, unit, around); });
      } else if (const auto* block = std::get_if<Block>(&item.content)) {
        reporting([&] { add_block(*block, unit, around); });
      }
    }
  }

  void add_block(const Block& block, const Unit& unit, Surroundings around) {
    if (block.kind == Block::Kind::Phase) {
      around.phases = phases_named(block.names);
    } else {
      if (is_ruled_out(block.guard)) return;
      check_feature_names(block.guard, names_);
      around.guards.push_back(&block.guard);
    }
    add_rules(block.items, unit, around);
  }

  // The rows of one `for` may give a name twice, and so may other projects' tables.
  void check_name_is_new(const syntax::Name& name) {
    const Span first = rule_places_.emplace(name.text, name.span).first->second;
    if (first.offset == name.span.offset) return;
    throw InputError(
        name.span, fmt::format("there is already a rule `{}`", name.text),
        fmt::format("the first is on line {}", first.file->position(first.offset).line));
  }

  void add_rule(const syntax::Rule& written, const Unit& unit, Surroundings around) {
    if (written.guard) {
      if (is_ruled_out(*written.guard)) return;
      around.guards.push_back(&*written.guard);
    }
    const bool is_native = unit.origin == syntax::Origin::Native;
    if (is_native) check_name_is_new(written.name);
    if (!input_.is_wanted(written.name.text)) return;
    Rule rule{written.name.text, written.name.span, written.unsupported};
    try {
      if (rule.unsupported.empty())
        rule = elaborate_rule(written, around.guards, names_, unit, definitions_);
    } catch (const InputError& error) {
      if (is_native) throw;
      rule.unsupported = error.diagnostics().front().message;
    }
    if (is_native && rule.unsupported.empty() && !has_instances(rules_, rule)) {
      if (input_.drops_rules_without_instance) return;
      throw InputError(rule.span,
                       fmt::format("`{}` has no instance: no types suit all of it", rule.name),
                       "each literal must fit its type, `zext` and `sext` must widen, `trunc` must "
                       "narrow and `bitcast` must keep the size");
    }
    check_count(parts_ += rule.body.exprs.size(), kMostParts, "parts in its rules", rule.span);
    if (input_.keeps_syntax) rule.written = with_surroundings(written, around, unit.origin);
    rule.phases = std::move(around.phases);
    rules_.rules.push_back(std::move(rule));
  }

  template <class Work>
  void reporting(Work work) {
    if (errors_.size() >= kMostErrors) return;
    try {
      work();
    } catch (const InputError& error) {
      errors_.push_back(error.diagnostics().front());
    } catch (const AlreadyReported&) {
      return;
    }
  }

  const ElaborationInput& input_;
  RuleSet& rules_;
  std::vector<Diagnostic>& errors_;
  GuardNames names_;
  Definitions definitions_;
  std::size_t parts_ = 0;
  std::vector<const syntax::Features*> implications_;
  std::unordered_map<std::string_view, Span> rule_places_;  // in the current file
};

}  // namespace

RuleSet elaborate(const ElaborationInput& input, std::vector<Diagnostic>& errors) {
  RuleSet rules;
  rules.dialect = input.dialect;
  rules.is_untyped = input.is_untyped;
  try {
    Elaborator(input, rules, errors).run();
  } catch (const TooLarge& fault) {
    errors.push_back(fault.error);
  }
  return rules;
}

}  // namespace surefold
