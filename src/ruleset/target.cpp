#include "ruleset/target.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "support/json_source.hpp"

namespace surefold {
namespace {

void add_names(const FeatureTest& test, std::vector<std::string>& names) {
  if (test.kind == FeatureTest::Kind::Feature) names.push_back(test.feature);
  for (const FeatureTest& operand : test.operands) add_names(operand, names);
}

bool is_open(const Body& body, TypeRef type) {
  return body.element_slots[type.element].is_open() ||
         body.lane_slots[type.lanes].listed.size() > 1;
}

bool fits(const Profile::Shape& shape, const Operation& operation, Type result,
          std::span<const Type> operands) {
  if (!shape.operands.empty()) {
    return shape.type == result && shape.operands.size() <= operands.size() &&
           std::ranges::equal(shape.operands, operands.first(shape.operands.size()));
  }
  const Body& body = operation.body;
  if (is_open(body, body.exprs[operation.result].type)) return shape.type == result;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    if (is_open(body, body.inputs[i].type)) return shape.type == operands[i];
  }
  return shape.type == result || (!operands.empty() && shape.type == operands[0]);
}

}  // namespace

FeatureSet::FeatureSet(std::span<const Feature> declared, const Profile& profile,
                       std::string_view changes) {
  for (const std::string& name : profile.features) turn_on(declared, name);
  if (changes.empty()) return;
  std::vector<std::string> known = profile.features;
  for (const Feature& feature : declared) known.push_back(feature.name);
  for (const Profile::Entry& entry : profile.entries) add_names(entry.when, known);

  std::istringstream list{std::string(changes)};
  for (std::string change; std::getline(list >> std::ws, change, ',');) {
    const bool has_sign = change.starts_with('+') || change.starts_with('-');
    const std::string name = change.substr(has_sign ? 1 : 0);
    if (std::ranges::find(known, name) == known.end()) {
      throw InputError(fmt::format("unknown feature `{}`", name), did_you_mean(name, known));
    }
    change.starts_with('-') ? turn_off(declared, name) : turn_on(declared, name);
  }
}

void FeatureSet::turn_on(std::span<const Feature> declared, const std::string& name) {
  const auto feature = std::ranges::find(declared, name, &Feature::name);
  if (!on_.insert(name).second || feature == declared.end()) return;
  for (const std::uint32_t implied : feature->implies) turn_on(declared, declared[implied].name);
}

void FeatureSet::turn_off(std::span<const Feature> declared, const std::string& name) {
  if (on_.erase(name) == 0) return;
  for (const Feature& feature : declared) {
    for (const std::uint32_t implied : feature.implies) {
      if (declared[implied].name == name) turn_off(declared, feature.name);
    }
  }
}

bool FeatureSet::passes(const FeatureTest& test) const {
  const auto passed = [&](const FeatureTest& operand) { return passes(operand); };
  switch (test.kind) {
    case FeatureTest::Kind::Feature: return has(test.feature);
    case FeatureTest::Kind::Not: return !passes(test.operands[0]);
    case FeatureTest::Kind::Or: return std::ranges::any_of(test.operands, passed);
    case FeatureTest::Kind::And: break;
  }
  return std::ranges::all_of(test.operands, passed);
}

Target::Target(Profile profile, const RuleSet& rules, std::string_view feature_changes)
    : profile_(std::move(profile)),
      rules_(&rules),
      features_(rules.features, profile_, feature_changes),
      entries_(rules.operations.size()) {
  for (std::size_t i = 0; i < profile_.entries.size(); ++i) {
    const Profile::Entry& entry = profile_.entries[i];
    const std::optional<OpId> id = rules.find_operation(entry.operation);
    if (!id) {
      std::vector<std::string> known;
      for (const auto& named : rules.operation_ids) known.push_back(named.first);
      throw InputError(place_in_json(*entry.source, entry.operation),
                       fmt::format("the target `{}` lists an unknown operation `{}`", profile_.name,
                                   entry.operation),
                       did_you_mean(entry.operation, known));
    }
    if (features_.passes(entry.when)) entries_[*id].push_back(i);
  }
}

bool Target::holds(Type type) const {
  if (profile_.types.empty() || type == Type::boolean() || type.kind == TypeKind::Pointer)
    return true;
  if (type.element() == Type::boolean()) {
    return profile_.mask_bits != 0 &&
           holds(Type::integer(profile_.mask_bits / type.lanes).with_lanes(type.lanes));
  }
  return std::ranges::find(profile_.types, type) != profile_.types.end();
}

std::optional<unsigned> Target::cost(OpId operation, Type result,
                                     std::span<const Type> operands) const {
  if (!holds(result) || !std::ranges::all_of(operands, [&](Type type) { return holds(type); })) {
    return std::nullopt;
  }
  std::optional<unsigned> least;
  for (const std::size_t index : entries_[operation]) {
    const Profile::Entry& entry = profile_.entries[index];
    const bool applies =
        entry.shapes.empty() || std::ranges::any_of(entry.shapes, [&](const Profile::Shape& shape) {
          return fits(shape, rules_->operations[operation], result, operands);
        });
    if (applies) least = std::min(entry.cost, least.value_or(entry.cost));
  }
  return least;
}

}  // namespace surefold
