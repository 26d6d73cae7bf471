// What a host tells a pass, and the rules that this leaves on.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include "interner.hpp"
#include "tables.hpp"

namespace surefold::runtime {

// An operation at concrete types.
struct Form {
  std::uint32_t op;
  Type result;
  Slice<Type> operands;
};

struct Settings {
  // The features that are on, with all that they imply. Names that no rule knows have no effect.
  std::vector<std::string_view> features;
  // What the target has: the answer to `legal(...)`. If empty, everything is legal.
  std::function<bool(const Form&)> is_legal;
  // What the adapter can build. No rule that needs anything else fires, in any phase.
  std::function<bool(const Form&)> can_build;
  // Folds at types that the tables do not list: from all lanes of all operands, to the result's.
  std::function<std::vector<Wide>(const Form&, Slice<Wide>)> fold;
  // Also builds, and then erases, the instructions that later rewrites left unused. Every
  // replaced value then has a successor, which a validator can start from.
  bool keeps_history = false;
};

class RuleFilter {
 public:
  RuleFilter(const Tables& tables, const Settings& settings)
      : tables_(tables), settings_(settings), features_(tables.features.size) {
    for (std::uint32_t i = 0; i < tables.features.size; ++i) {
      if (tables.features[i].is_on) turn_on(i);
    }
    if (has_fixed_target()) return;
    for (const std::string_view name : settings.features) turn_on(tables.find_feature(name));
  }

  // False if the features alone rule it out.
  bool may_apply(const Rewrite& rewrite) { return guard(rewrite, 0) != kNo; }

  // The phases in which it applies to `copies` lanes at once.
  std::uint32_t phases(const Rewrite& rewrite, unsigned copies) {
    const Rule& rule = tables_.rules[rewrite.rule];
    if ((copies > 1 && !rule.is_lanewise) || guard(rewrite, copies) == kNo) return 0;
    std::uint32_t allowed = rule.phases;
    for (std::uint32_t i = 0; i < rule.builds.count; ++i) {
      if (tables_.builds[rule.builds][i].is_constant) continue;
      const Status status = status_of(tables_.indices[rewrite.makers + i], copies);
      if (!status.can_build) return 0;
      if (!status.is_legal) allowed &= ones<std::uint32_t>(tables_.lower_phase + 1);
    }
    return allowed;
  }

 private:
  enum Truth : std::uint8_t { kNo, kMaybe, kYes };
  struct Status {
    bool is_legal;
    bool can_build;
  };

  bool has_fixed_target() const { return *tables_.target != '\0'; }

  void turn_on(std::uint32_t feature) {
    if (feature == kNone || features_[feature] == kYes) return;
    features_[feature] = kYes;
    for (const std::uint32_t implied : tables_.indices[tables_.features[feature].implies]) {
      turn_on(implied);
    }
  }

  // With no copies, legality is left open.
  Truth guard(const Rewrite& rewrite, unsigned copies) {
    stack_.assign(1, kYes);
    for (const GuardStep& step : tables_.guards[rewrite.guard]) {
      const Truth top = stack_.back();
      if (step.kind == GuardStep::Kind::True) {
        stack_.push_back(kYes);
      } else if (step.kind == GuardStep::Kind::Feature) {
        stack_.push_back(features_[step.index]);
      } else if (step.kind == GuardStep::Kind::Legal) {
        stack_.push_back(copies == 0                              ? kMaybe
                         : status_of(step.index, copies).is_legal ? kYes
                                                                  : kNo);
      } else if (step.kind == GuardStep::Kind::Not) {
        stack_.back() = static_cast<Truth>(kYes - top);
      } else {
        stack_.pop_back();
        stack_.back() = step.kind == GuardStep::Kind::And ? std::min(top, stack_.back())
                                                          : std::max(top, stack_.back());
      }
    }
    return stack_.back();
  }

  Status status_of(std::uint32_t index, unsigned copies) {
    const std::uint32_t number = asked_.intern(index, copies);
    if (number < statuses_.size()) return statuses_[number];
    const Signature& signature = tables_.signatures[index];
    std::vector<Type> operands;
    for (const Type type : tables_.types[signature.operands]) {
      operands.push_back(type.with_lanes(type.lanes * copies));
    }
    const Form form{signature.op, signature.result.with_lanes(signature.result.lanes * copies),
                    slice_of(operands)};
    statuses_.push_back({has_fixed_target() ? (signature.legal >> (copies - 1) & 1) != 0
                                            : !settings_.is_legal || settings_.is_legal(form),
                         !settings_.can_build || settings_.can_build(form)});
    return statuses_.back();
  }

  const Tables& tables_;
  const Settings& settings_;
  std::vector<Truth> features_;
  std::vector<Truth> stack_;
  Interner asked_;
  std::vector<Status> statuses_;
};

}  // namespace surefold::runtime
