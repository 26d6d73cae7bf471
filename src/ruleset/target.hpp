// What a target can run, and at what cost.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "ruleset/rule_set.hpp"

namespace surefold {

// A condition on features.
struct FeatureTest {
  enum class Kind : std::uint8_t { Feature, Not, And, Or };

  Kind kind = Kind::And;  // of no operands, it holds
  std::string feature;
  std::vector<FeatureTest> operands;
};

// A profile as its file states it.
struct Profile {
  // `type` is the result's, or the operands' where the signature fixes the result.
  struct Shape {
    Type type;
    std::vector<Type> operands;  // the first ones, if they are named too
  };

  struct Entry {
    std::string operation;
    std::vector<Shape> shapes;  // none stands for every type that the target holds
    unsigned cost = 1;
    FeatureTest when;
    Source source;  // the file that lists it
  };

  std::string name;
  std::vector<std::string> features;    // on unless `--mattr` turns them off
  std::vector<std::string> rule_files;  // its instructions and lowerings
  std::vector<Type> types;              // those that it has arithmetic for; none stands for all
  // The bits of the vector in which each lane of a mask is 0 or all ones; 0 if it has no masks.
  unsigned mask_bits = 0;
  std::vector<Entry> entries;
};

// The features that are on, by name.
class FeatureSet {
 public:
  // `changes` is as `--mattr` has it: `+sse4.1,-popcnt`. Turning a feature on turns on those that
  // it implies, and turning one off turns off those that imply it. Throws an InputError for a
  // feature that neither the rules nor the profile name.
  FeatureSet(std::span<const Feature> declared, const Profile& profile, std::string_view changes);

  bool has(std::string_view feature) const { return on_.contains(feature); }
  bool passes(const FeatureTest& test) const;

 private:
  void turn_on(std::span<const Feature> declared, const std::string& name);
  void turn_off(std::span<const Feature> declared, const std::string& name);

  std::set<std::string, std::less<>> on_;
};

class Target {
 public:
  // `rules` must outlive the target, and hold the profile's `rule_files`. Throws an InputError if
  // the profile names an operation that it lacks.
  Target(Profile profile, const RuleSet& rules, std::string_view feature_changes = {});

  const Profile& profile() const { return profile_; }
  const FeatureSet& features() const { return features_; }
  bool holds(Type type) const;

  // Nothing if the instruction is illegal.
  std::optional<unsigned> cost(OpId operation, Type result, std::span<const Type> operands) const;
  bool is_legal(OpId operation, Type result, std::span<const Type> operands) const {
    return cost(operation, result, operands).has_value();
  }

 private:
  Profile profile_;
  const RuleSet* rules_;
  FeatureSet features_;
  std::vector<std::vector<std::size_t>> entries_;  // by OpId: those whose features are on
};

}  // namespace surefold
