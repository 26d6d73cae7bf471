#include "driver/search.hpp"

#include <unistd.h>

#include "code/code_text.hpp"
#include "command/option_values.hpp"
#include "import/profile.hpp"
#include "report/json_files.hpp"
#include "ruleset/instances.hpp"
#include "support/clock.hpp"

namespace surefold {
namespace {

CostModel listed_costs(const RuleSet& rules, const std::string& list) {
  std::vector<bool> is_listed(rules.operations.size());
  for (const OpId id : parse_instructions(list, rules)) is_listed[id] = true;
  return [is_listed](OpId id, std::span<const Type>, Type) {
    return is_listed[id] ? std::optional(1U) : std::nullopt;
  };
}

Json optional_json(std::optional<unsigned> number) { return number ? Json(*number) : Json(); }

}  // namespace

void SearchSetting::add_to(std::vector<Option>& options) {
  options.push_back(
      {"--ops", &operations, "Use only these operations, at a cost of 1 each", "A,B,C"});
  options.push_back({"--target", &target,
                     "Use this target's instructions and costs (default: generic)", "TARGET"});
  options.push_back(
      {"--mattr", &feature_changes, "Turn the target's features on and off", "+A,-B"});
  options.push_back({"--timeout", &timeout_seconds,
                     fmt::format("Time for each search (default: {})", timeout_seconds),
                     "SECONDS"});
  options.push_back({"-j,--jobs", &jobs, "Threads to search on (default: one for each core)", "N"});
}

Workbench SearchSetting::widened(Workbench bench) const {
  if (!operations.empty() && !target.empty())
    throw InputError("give `--ops` or `--target`, not both");
  if (!target.empty()) {
    const Profile profile = load_profile(target);
    bench.files.insert(bench.files.end(), profile.rule_files.begin(), profile.rule_files.end());
  }
  return bench;
}

SearchOptions SearchSetting::options(const RuleSet& rules) const {
  if (!(timeout_seconds > 0)) throw InputError("`--timeout` must be above 0");
  SearchOptions search{.timeout_seconds = timeout_seconds, .jobs = jobs};
  if (operations.empty()) {
    const Target machine(load_profile(target.empty() ? "generic" : target), rules, feature_changes);
    search.costs = [machine](OpId id, std::span<const Type> operands, Type result) {
      return machine.cost(id, result, operands);
    };
  } else {
    search.costs = listed_costs(rules, operations);
  }
  if (isatty(STDERR_FILENO) != 0) {
    search.on_progress = [since_draw = Stopwatch()](unsigned cost, std::size_t done,
                                                    std::size_t total) mutable {
      if (since_draw.seconds() < 0.1) return;
      since_draw = {};
      fmt::print(stderr, "\x1b[Ksearching at cost {}: {}%\r", cost, 100 * done / total);
    };
  }
  return search;
}

Instance usual_instance(const RuleSet& rules, const Rule& rule) {
  const std::vector<Instance> instances = instances_of(rules, rule.body);
  if (instances.empty()) throw InputError(rule.span, "no types fit this");
  return std::ranges::min(instances, {}, [](const Instance& instance) {
    int distance = 0;
    for (const Type type : instance.elements)
      distance += type.width < 32 ? 2 * (32 - type.width) + 32 : type.width - 32;
    return distance;
  });
}

Problem problem_of(const RuleSet& rules) {
  const Rule& rule = rules.rules.back();
  const Instance instance = usual_instance(rules, rule);
  Problem problem{code_of(rules, rule.body, rule.pattern, instance)};
  if (rule.condition != kNoExpr)
    problem.condition = code_of(rules, rule.body, rule.condition, instance);
  return problem;
}

SearchReport search(const RuleSet& rules, const Problem& problem, const SearchOptions& options) {
  const Stopwatch watch;
  SearchReport report{.input_cost = cost_of(problem.code, options.costs),
                      .result = superoptimize(rules, problem, options)};
  if (options.on_progress) fmt::print(stderr, "\x1b[K");
  report.expression = to_text(rules, report.result.code);
  report.seconds = watch.seconds();
  return report;
}

std::string SearchReport::text() const {
  std::string text = function.empty() ? expression + "\n" : function;
  const char* lead = function.empty() ? "  " : "// ";
  text += lead + (result.cost ? fmt::format("cost {}", *result.cost)
                              : "no equivalent was found among the allowed instructions");
  if (input_cost)
    text += input_cost == result.cost ? ", as it was" : fmt::format(", from {}", *input_cost);
  text += result.ran_out_of_time ? "; the search ran out of time\n" : "\n";
  if (result.lower_bound > 0)
    text += fmt::format("{}lower bound {}, with {}\n", lead, result.lower_bound,
                        describe(result.bound_tier));
  return rule.empty() ? text : text + rule + "\n";
}

std::string SearchReport::json() const {
  Json json = {{"expr", expression},
               {"cost", optional_json(result.cost)},
               {"lower_bound", result.lower_bound},
               {"bound_covers", describe(result.bound_tier)},
               {"input_cost", optional_json(input_cost)},
               {"timed_out", result.ran_out_of_time},
               {"seconds", seconds}};
  if (!function.empty()) json["function"] = function;
  if (!rule.empty()) json["rule"] = rule;
  return json_text(json);
}

}  // namespace surefold
