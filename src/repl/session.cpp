#include "repl/session.hpp"

#include <algorithm>

#include "command/option_values.hpp"
#include "driver/search.hpp"
#include "driver/value_argument.hpp"
#include "explain/conditions.hpp"
#include "lang/lexer.hpp"
#include "lang/printer.hpp"
#include "report/explanation_text.hpp"
#include "report/json.hpp"
#include "report/json_files.hpp"
#include "report/summary.hpp"
#include "report/text.hpp"
#include "report/trace.hpp"
#include "ruleset/instances.hpp"
#include "support/clock.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

constexpr double kSecondsToSearch = 10;

std::string stripped(std::string_view text) {
  const std::size_t first = std::min(text.size(), text.find_first_not_of(" \t\r\n"));
  return std::string(text.substr(first, text.find_last_not_of(" \t\r\n;") + 1 - first));
}

ConcreteValue parse_value(const std::string& text, Type type, const RuleSet& rules) {
  ConcreteValue value{type, {}};
  for (const ir::LaneValue& lane : parse_lanes(text, type, rules)) {
    value.lanes.push_back(
        {lane.is_poison ? ConcreteLane::State::Poison : ConcreteLane::State::Defined, lane.bits});
  }
  return value;
}

}  // namespace

std::span<const Session::CommandEntry> Session::commands() {
  static constexpr auto kCommands = std::to_array<CommandEntry>({
      {":set", "NAME = VALUE", "give an input a value, and see both sides again", &Session::set},
      {":next", "", "show a different counterexample", &Session::next},
      {":assume", "CONDITION", "add a condition to the rule", &Session::assume},
      {":fix", "[N]", "list proved repairs, or take the Nth", &Session::fix},
      {":width", "LIST", "set the widths of `int`, such as 32 or 1..8", &Session::width},
      {":dialect", "NAME", "switch to core, llvm, spirv or nir", &Session::dialect},
      {":superopt", "EXPR [if COND]", "find the cheapest equivalent", &Session::superopt},
      {":load", "PATH", "read a file's definitions and rules", &Session::load},
      {":rule", "NAME", "study a rule of the loaded files, or of the shipped database",
       &Session::pick},
      {":save", "PATH", "write the definitions and rules that were typed", &Session::save},
      {":help", "", "show this", &Session::help},
      {":quit", "", "leave, as Ctrl-D does", &Session::quit},
  });
  return kCommands;
}

Session::Session(Workbench bench, const SolverOptions& solver, bool speaks_json)
    : bench_(std::move(bench)), solver_(solver), speaks_json_(speaks_json) {
  for (const Operation& operation : bench_.read("").operations) names_.push_back(operation.name);
}

std::string Session::answer(const std::string& input) {
  const std::string text = stripped(input);
  if (text.starts_with(':')) {
    const std::string name = text.substr(0, text.find_first_of(" \t"));
    std::vector<std::string> known;
    for (const CommandEntry& command : commands()) {
      if (known.emplace_back(command.name) != name && (name != ":q" || known.back() != ":quit"))
        continue;
      const std::string argument = stripped(std::string_view(text).substr(name.size()));
      if (argument.empty() && std::isupper(command.argument[0]) != 0)
        throw InputError(fmt::format("write `{} {}`", name, command.argument));
      return (this->*command.run)(argument);
    }
    throw InputError(fmt::format("there is no command `{}`; `:help` lists them", name),
                     did_you_mean(name, known));
  }
  const SourceFile source("<text>", input);
  const std::vector<Token> tokens = tokenize(source);
  const auto has = [&](std::string_view word) {
    return std::ranges::count(tokens, word, &Token::text) != 0;
  };
  if (tokens.size() == 1) return {};
  if (has("=>")) {
    values_.clear();
    return study(bench_,
                 has("rule") ? input : fmt::format("rule r{}: {}", ++unnamed_rules_, input));
  }
  const std::string_view first = tokens[0].text;
  if (first == "dialect") return dialect(stripped(std::string_view(text).substr(first.size())));
  const bool defines =
      first == "op" || first == "def" || first == "feature" || first == "import" || first == "for";
  return defines ? define(input + (has(";") ? "" : ";")) : evaluate(text);
}

std::vector<std::string> Session::completions(const std::string& prefix) const {
  std::vector<std::string> words = names_;
  for (const CommandEntry& command : commands()) words.emplace_back(command.name);
  std::erase_if(words, [&](const std::string& word) { return !word.starts_with(prefix); });
  return words;
}

std::string Session::help(const std::string& /*argument*/) {
  std::string text =
      "Type a rule to get its verdict:     ufind_msb_rev(a) => clz(a)\n"
      "an expression to get its value:     clz(0x80@i16) + 1\n"
      "or a definition to use from then:   op twice(a: i32): i32 = a + a\n\n";
  for (const CommandEntry& command : commands()) {
    text += fmt::format("  {:<26}{}\n", fmt::format("{} {}", command.name, command.argument),
                        command.help);
  }
  return text + "\nTab completes a name, and Ctrl-C stops a proof.\n";
}

std::string Session::quit(const std::string& /*argument*/) {
  has_ended_ = true;
  return {};
}

std::string Session::define(const std::string& text) {
  Workbench bench = bench_;
  bench.preamble += text + "\n";
  std::string added;
  for (const Operation& operation : bench.read("").operations) {
    if (std::ranges::count(names_, operation.name) == 0)
      added += " " + names_.emplace_back(operation.name);
  }
  bench_ = bench;
  if (study_) study_->bench.preamble += text + "\n";
  return added.empty() || speaks_json_ ? "" : "defined" + added + "\n";
}

std::vector<NamedValue> Session::inputs_for(const Rule& rule, const Instance& instance,
                                            std::span<const NamedValue> otherwise) const {
  const RuleSet none;
  std::vector<NamedValue> inputs;
  for (const Input& input : rule.body.inputs) {
    const auto given = values_.find(input.name);
    const auto shown = std::ranges::find(otherwise, input.name, &NamedValue::name);
    if (given == values_.end() && shown == otherwise.end()) {
      throw InputError(fmt::format("`{}` has no value", input.name),
                       fmt::format("give it one with `:set {} = 1`", input.name));
    }
    const std::string text = given != values_.end() ? given->second : value_text(shown->value);
    inputs.push_back(
        {input.name, parse_value(text, instance[input.type], study_ ? study_->rules : none)});
  }
  return inputs;
}

// An input of the rule under study has its type and value here too.
std::string Session::evaluate(const std::string& expression) {
  const RuleSet rules = bench_.read_expression(expression);
  const Rule& rule = rules.rules.back();
  const std::vector<NamedValue> shown = study_ && study_->explanation.trace
                                            ? study_->explanation.trace->inputs
                                            : std::vector<NamedValue>();
  Instance instance = usual_instance(rules, rule);
  for (const Instance& other : instances_of(rules, rule.body)) {
    const auto has_shown_type = [&](const Input& input) {
      const auto same = std::ranges::find(shown, input.name, &NamedValue::name);
      return same != shown.end() && same->value.type == other[input.type];
    };
    if (!rule.body.inputs.empty() && std::ranges::all_of(rule.body.inputs, has_shown_type))
      instance = other;
  }
  Inquiry inquiry(rules, rule, instance, solver_);
  const TraceNode root =
      inquiry.trace(inquiry.with_inputs(inputs_for(rule, instance, shown))).pattern;
  const std::string type = type_name(root.value.type);
  if (speaks_json_) return json_text({{"type", type}, {"value", value_text(root.value)}});
  const std::string decimal = root.value.type.is_vector() ? "" : trace_rows(root, root)[0].decimal;
  return fmt::format("{}{} : {}\n", value_text(root.value),
                     decimal.empty() ? "" : " (" + decimal + ")", type);
}

std::string Session::study(const Workbench& bench, const std::string& text) {
  auto fresh = std::make_unique<Study>(Study{bench, bench.read_rule(text)});
  const Rule& rule = fresh->rule();
  fresh->explanation = trace_result(fresh->rules, rule, check_last(fresh->rules, solver_), solver_);
  const Explanation& explanation = fresh->explanation;
  const std::optional<Counterexample>& example = explanation.result.counterexample;
  if (example || explanation.result.instances != 0) {
    fresh->inquiry.emplace(
        fresh->rules, rule,
        example ? instance_of(fresh->rules, rule, *example) : usual_instance(fresh->rules, rule),
        solver_);
  }
  if (example) fresh->seen.push_back(fresh->inquiry->with_inputs(example->inputs));
  std::erase_if(kept_rules_, [&](const auto& kept) { return kept.first == rule.name; });
  kept_rules_.emplace_back(rule.name, explanation.rule);
  study_ = std::move(fresh);

  if (speaks_json_) return json_report(std::span(&explanation, 1));
  RuleResult result = explanation.result;
  if (result.holds_at_all_widths) result.reason = "at every width";
  if (is_interrupted && result.verdict == Verdict::Unknown) result.reason = "interrupted";
  return headline(result, wants_colour()) + "\n" +
         (explanation.trace ? trace_text(*explanation.trace) : "");
}

std::string Session::restudy(Workbench bench) {
  bench.read("");
  std::string text;
  if (study_) {
    Workbench around = study_->bench;
    around.options = bench.options;
    text = study(around, study_->explanation.rule);
  }
  bench_ = std::move(bench);
  return text;
}

Session::Study& Session::current() {
  if (!study_ || !study_->inquiry)
    throw InputError("there is no rule to work on", "type one, such as `a + a => a << 1`");
  return *study_;
}

std::string Session::show(const Model& model) {
  Explanation& explanation = study_->explanation;
  explanation.trace = study_->inquiry->trace(model);
  std::optional<Counterexample>& example = explanation.result.counterexample;
  if (example && explanation.trace->is_violation) study_->inquiry->restate(*example, model);
  return speaks_json_ ? json_report(std::span(&explanation, 1)) : trace_text(*explanation.trace);
}

std::string Session::set(const std::string& assignment) {
  const std::size_t sign = assignment.find('=');
  const std::string name = stripped(assignment.substr(0, sign));
  if (sign == std::string::npos || !is_name(name)) throw InputError("write `:set NAME = VALUE`");
  const std::string value = stripped(assignment.substr(sign + 1));
  if (!study_ || !study_->inquiry ||
      std::ranges::count(study_->rule().body.inputs, name, &Input::name) == 0) {
    values_[name] = value;
    return {};
  }
  Inquiry& inquiry = *study_->inquiry;
  std::vector<NamedValue> inputs =
      (study_->explanation.trace ? *study_->explanation.trace
                                 : inquiry.trace(inquiry.with_inputs({})))
          .inputs;
  ConcreteValue& changed = std::ranges::find(inputs, name, &NamedValue::name)->value;
  changed = parse_value(value, changed.type, study_->rules);
  values_.erase(name);
  return show(inquiry.with_inputs(inputs));
}

std::string Session::next(const std::string& /*argument*/) {
  Study& study = current();
  if (!study.explanation.result.counterexample) throw InputError("the rule has no counterexample");
  const std::optional<Model> model = study.inquiry->simplest(study.seen);
  if (!model) return "No other counterexample was found at these types.\n";
  return show(study.seen.emplace_back(*model));
}

std::string Session::assume(const std::string& condition) {
  const Study& now = current();
  return study(Workbench(now.bench), to_text(with_condition(*now.rule().written, condition)));
}

std::string Session::fix(const std::string& number) {
  Study& now = current();
  if (!now.has_repairs) {
    now.explanation.repairs.clear();
    look_further(now.explanation, now.bench, now.rules, now.rule(), solver_);
    now.has_repairs = !is_interrupted;
  }
  const std::vector<Repair>& repairs = now.explanation.repairs;
  if (number.empty()) {
    if (speaks_json_) return json_report(std::span(&now.explanation, 1));
    const std::string text = repairs_text(now.explanation);
    return text.empty() ? "There is nothing to mend.\n" : text;
  }
  for (std::size_t i = 0; i < repairs.size(); ++i) {
    if (number == std::to_string(i + 1))
      return study(Workbench(now.bench), std::string(repairs[i].rule));
  }
  throw InputError(fmt::format("there is no repair {}", number), "`:fix` lists them");
}

std::string Session::width(const std::string& widths) {
  Workbench bench = bench_;
  bench.options.widths = parse_widths(widths);
  return restudy(bench);
}

std::string Session::dialect(const std::string& name) {
  Workbench bench = bench_;
  bench.options.dialect = name;
  return restudy(bench);
}

std::string Session::superopt(const std::string& expression) {
  const std::size_t split = std::min(expression.find(" if "), expression.size());
  const SearchSetting setting{.timeout_seconds = kSecondsToSearch};
  const RuleSet rules = bench_.read_expression(
      expression.substr(0, split), expression.substr(std::min(split + 4, expression.size())));
  const SearchReport report = search(rules, problem_of(rules), setting.options(rules));
  return speaks_json_ ? report.json() : report.text();
}

}  // namespace surefold
