#include "prove/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <mutex>

#include "prove/obligation.hpp"
#include "prove/shrink.hpp"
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

std::string describe(const Rule& rule, const Instance& instance) {
  std::string text;
  for (const Input& input : rule.body.inputs) {
    text += fmt::format("{}{}: {}", text.empty() ? "" : ", ", input.name,
                        type_name(instance[input.type]));
  }
  return text;
}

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
    if (rule_.span.file != nullptr) {
      result_.file = rule_.span.file->path();
      result_.line = rule_.span.file->position(rule_.span.offset).line;
    }
    if (rule_.unsupported.empty()) {
      for_each_instance(rules_, rule_.body, [&](const Instance& instance) {
        ++result_.instances;
        if (!result_.counterexample || !options_.smt_folder.empty()) check_instance(instance);
        return true;
      });
    }
    conclude();
    result_.seconds = watch.seconds();
    return std::move(result_);
  }

 private:
  void check_instance(const Instance& instance) {
    const Obligation obligation = make_obligation(rules_, rule_, instance);
    if (!options_.smt_folder.empty()) write_smt(obligation);
    if (result_.counterexample) return;

    Decision decision = decide(obligation.arena, obligation.violation, solver_);
    if (decision.answer == Answer::Possible) {
      shrink_model(obligation.arena, obligation.violation, decision.model);
      result_.counterexample = read_counterexample(obligation, rule_, decision.model);
    } else if (decision.answer == Answer::Unknown && timed_out_at_.empty()) {
      timed_out_at_ = fmt::format("timed out at ({})", describe(rule_, instance));
      solver_.timeout_seconds *= kShareOfTimeAfterUnknown;
    } else if (applies_ != Answer::Possible) {
      const Answer applies = decide(obligation.arena, obligation.condition, solver_).answer;
      if (applies != Answer::Impossible) applies_ = applies;
    }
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
    if (result_.counterexample) return settle(Verdict::Refuted);
    if (!timed_out_at_.empty()) return settle(Verdict::Unknown, timed_out_at_);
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
  std::string timed_out_at_;
  Answer applies_ = Answer::Impossible;  // whether the condition holds at some instance
};

}  // namespace

CheckedRules::CheckedRules(const RuleSet& rules, const CheckOptions& options)
    : rules_(&rules), results_(rules.rules.size()) {
  std::error_code reported_on_writing;
  if (!options.smt_folder.empty()) {
    std::filesystem::create_directories(options.smt_folder, reported_on_writing);
  }
  std::mutex progress_mutex;
  std::size_t done = 0;
  parallel_for(results_.size(), options.jobs, [&](std::size_t index, unsigned) {
    results_[index] = RuleChecker(rules, index, options).check();
    const std::lock_guard lock(progress_mutex);
    if (options.on_progress) options.on_progress(++done, results_.size());
  });
}

std::vector<const Rule*> CheckedRules::proved() const {
  std::vector<const Rule*> proved;
  for (std::size_t i = 0; i < results_.size(); ++i) {
    if (results_[i].verdict == Verdict::Proved) proved.push_back(&rules_->rules[i]);
  }
  return proved;
}

}  // namespace surefold
