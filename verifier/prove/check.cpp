#include "prove/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <mutex>
#include <utility>

#include "prove/all_widths.hpp"
#include "prove/cache.hpp"
#include "prove/fingerprint.hpp"
#include "prove/judge.hpp"
#include "prove/smtlib.hpp"
#include "ruleset/instances.hpp"
#include "support/clock.hpp"
#include "support/files.hpp"
#include "support/parallel.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

// After one time-out a rule cannot be proved, so its other instances are only searched briefly
// for a counterexample.
constexpr double kShareOfTimeAfterUnknown = 0.002;
constexpr double kShareOfTimeForCondition = 0.5;

std::string safe_in_file_name(std::string name) {
  constexpr std::size_t kLongest = 100;
  std::ranges::replace_if(
      name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '.'; }, '_');
  return name.substr(0, kLongest);
}

class RuleChecker {
 public:
  RuleChecker(const RuleSet& rules, std::size_t index, const CheckOptions& options)
      : rules_(rules), rule_(rules.rules[index]), index_(index), options_(options) {}

  RuleResult check() {
    const Stopwatch watch;
    result_.name = rule_.name;
    result_.fingerprint = fingerprint(rules_, rule_);
    if (rule_.span.file != nullptr) {
      result_.file = rule_.span.file->path();
      result_.line = rule_.span.file->position(rule_.span.offset).line;
    }
    if (rule_.unsupported.empty()) {
      for_each_instance(rules_, rule_.body, [&](const Instance& instance) {
        ++result_.instances;
        check_instance(instance);
        return true;
      });
    }
    conclude();
    result_.seconds = watch.seconds();
    return std::move(result_);
  }

 private:
  void check_instance(const Instance& instance) {
    const Deadline deadline(solver_.timeout_seconds);
    const bool has_one_bit_integer = is_at_one_bit(instance);
    if (!has_one_bit_integer && !std::exchange(has_tried_all_widths_, true)) {
      result_.holds_at_all_widths = solver_.engine == Engine::Auto && !rule_.is_approximate &&
                                    !result_.counterexample &&
                                    holds_at_all_widths(rules_, rule_, instance);
    }
    const bool is_settled =
        result_.counterexample ? result_.cause == Cause::Value : result_.holds_at_all_widths;
    const bool may_be_vacuous = applies_ != Answer::Possible && !result_.counterexample;
    if (is_settled && !may_be_vacuous && options_.smt_folder.empty()) return;

    Obligation obligation = make_obligation(rules_, rule_, instance);
    if (!options_.smt_folder.empty()) write_smt(obligation);
    if (!is_settled) {
      Judgement judgement = judge(obligation, rule_.is_approximate, solver_);
      if (judgement.cause == Cause::Value && has_one_bit_integer) judgement.cause = Cause::OneBit;
      if (judgement.cause == Cause::Value && asks_for_less_precision())
        judgement.cause = Cause::Precision;
      record(judgement, obligation, instance);
    }
    if (may_be_vacuous && !result_.counterexample) {
      const Answer applies = decide(obligation.arena, obligation.condition,
                                    solver_.share(kShareOfTimeForCondition, deadline))
                                 .answer;
      if (applies != Answer::Impossible) applies_ = applies;
    }
  }

  void record(const Judgement& judgement, const Obligation& obligation, const Instance& instance) {
    if (judgement.verdict == Verdict::Refuted &&
        (!result_.counterexample || judgement.cause > result_.cause)) {
      result_.counterexample = read_counterexample(obligation, rule_, judgement.model);
      result_.counterexample->instance = result_.instances - 1;
      result_.cause = judgement.cause;
    } else if (judgement.verdict == Verdict::Unknown && undecided_.empty()) {
      undecided_ = fmt::format("{} at ({})", judgement.reason, describe(rule_, instance));
      solver_.timeout_seconds *= kShareOfTimeAfterUnknown;
    }
  }

  bool is_at_one_bit(const Instance& instance) const {
    for (std::size_t slot = 0; slot < instance.elements.size(); ++slot) {
      if (instance.elements[slot].width == 1 && rule_.body.element_slots[slot].listed.size() > 1)
        return true;
    }
    return false;
  }

  bool asks_for_less_precision() const {
    return std::ranges::any_of(rule_.body.exprs, [&](const Expr& expr) {
      return expr.kind == ExprKind::Call && rules_.operations[expr.index].is_approximate;
    });
  }

  void write_smt(const Obligation& obligation) const {
    write_file(
        fmt::format("{}/{}_{}_{}_{}.smt2", options_.smt_folder, safe_in_file_name(rule_.name),
                    safe_in_file_name(rules_.dialect), index_, result_.instances),
        to_smtlib(obligation.arena, obligation.violation) + "(check-sat)\n");
  }

  void conclude() {
    const auto settle = [&](Verdict verdict, std::string reason = {}) {
      result_.verdict = verdict;
      result_.reason = std::move(reason);
    };
    if (!rule_.unsupported.empty()) return settle(Verdict::Unsupported, rule_.unsupported);
    if (result_.counterexample && !undecided_.empty() && !asks_for_less_precision())
      result_.cause = Cause::Value;
    if (result_.counterexample) return settle(Verdict::Refuted);
    if (!undecided_.empty()) return settle(Verdict::Unknown, undecided_);
    if (result_.instances == 0) return settle(Verdict::Vacuous, "no types fit it");
    if (applies_ == Answer::Impossible)
      return settle(Verdict::Vacuous, "its condition never holds");
    if (applies_ == Answer::Unknown) {
      return settle(Verdict::Unknown, "timed out on whether its condition can hold");
    }
    settle(rule_.is_approximate ? Verdict::Approximate : Verdict::Proved);
  }

  const RuleSet& rules_;
  const Rule& rule_;
  std::size_t index_;
  const CheckOptions& options_;
  SolverOptions solver_ = options_.solver;
  RuleResult result_;
  std::string undecided_;  // why, and at which instance
  bool has_tried_all_widths_ = false;
  Answer applies_ = Answer::Impossible;  // whether the condition holds at some instance
};

}  // namespace

std::string describe(const Rule& rule, const Instance& instance) {
  std::string text;
  for (const Input& input : rule.body.inputs) {
    text += fmt::format("{}{}: {}", text.empty() ? "" : ", ", input.name,
                        type_name(instance[input.type]));
  }
  return text;
}

CheckedRules::CheckedRules(const RuleSet& rules, const CheckOptions& options)
    : rules_(&rules), results_(rules.rules.size()) {
  std::error_code reported_on_writing;
  if (!options.smt_folder.empty()) {
    std::filesystem::create_directories(options.smt_folder, reported_on_writing);
  }
  DecisionCache for_this_run;
  CheckOptions cached = options;
  if (cached.solver.cache == nullptr) cached.solver.cache = &for_this_run;
  std::mutex progress_mutex;
  std::size_t done = 0;
  parallel_for(results_.size(), options.jobs, [&](std::size_t index, unsigned) {
    results_[index] = RuleChecker(rules, index, cached).check();
    const std::lock_guard lock(progress_mutex);
    if (options.on_progress) options.on_progress(++done, results_.size());
  });
}

std::vector<const Rule*> CheckedRules::proved() const {
  std::vector<const Rule*> proved;
  for (std::size_t i = 0; i < results_.size(); ++i) {
    const Verdict verdict = results_[i].verdict;
    if (verdict == Verdict::Proved || verdict == Verdict::Approximate)
      proved.push_back(&rules_->rules[i]);
  }
  return proved;
}

}  // namespace surefold
