// The pattern's constants become symbols. Each constant of the replacement is then explained by
// the small formulas over those symbols that give its value; the combination that is right at the
// most sampled constants is given a condition and proved. Where that fails, fewer constants are
// made symbols, and last none. Each form is tried first at every width, then at its own.
#include "synth/generalize.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "code/code_text.hpp"
#include "explain/conditions.hpp"
#include "explain/edits.hpp"
#include "runtime/primitives.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

using enum Primitive;

constexpr std::size_t kMostSymbols = 4;
constexpr std::size_t kMostCombinations = 16;
constexpr std::size_t kMostConditionSearches = 2;

struct Formula {
  std::string text;
  Wide value;
};

bool is_constant(const CodeNode& node) { return node.kind == CodeNode::Kind::Constant; }

bool is_special(const CodeNode& constant) {
  const unsigned width = constant.type.width;
  return constant.value <= 1 || constant.value == ones(width) || constant.value == width - 1;
}

// Texts of the smallest formulas that give `wanted`.
std::vector<std::string> formulas_for(const CodeNode& wanted, const std::vector<Formula>& symbols,
                                      const std::string& width_text) {
  const unsigned width = wanted.type.width;
  const auto run = [&](Primitive primitive, Wide a, Wide b = 0) {
    return evaluate<Wide>(primitive, width, width, a, b);
  };
  std::vector<Formula> small = symbols;
  for (const auto& [text, value] : symbols) {
    small.insert(small.end(), {{"~" + text, run(Not, value)},
                               {"-" + text, run(Sub, 0, value)},
                               {"ctz(" + text + ")", run(Ctz, value)},
                               {"(" + text + " - 1)", run(Sub, value, 1)},
                               {"(" + text + " + 1)", run(Add, value, 1)},
                               {"(1 << " + text + ")", run(Shl, 1, value % width)},
                               {"(-1 << " + text + ")", run(Shl, ones(width), value % width)},
                               {"ushr(-1, " + text + ")", run(LShr, ones(width), value % width)},
                               {"((1 << " + text + ") - 1)", ones(low_half(value % width))}});
  }
  small.push_back({width_text, width});
  std::vector<std::string> texts;
  const auto offer = [&](const std::string& text, Wide value) {
    if (value == wanted.value && std::ranges::count(texts, text) == 0) texts.push_back(text);
  };
  if (is_special(wanted) && wanted.value != width - 1)
    texts.push_back(literal_text(wanted.type, wanted.value));
  for (const Formula& formula : small) offer(formula.text, formula.value);
  offer(width_text + " - 1", width - 1);
  constexpr auto kBinary =
      std::to_array<std::pair<Primitive, const char*>>({{Add, "{} + {}"},
                                                        {Sub, "{} - {}"},
                                                        {And, "{} & {}"},
                                                        {Or, "{} | {}"},
                                                        {Xor, "{} ^ {}"},
                                                        {Mul, "{} * {}"},
                                                        {Shl, "{} << {}"},
                                                        {LShr, "ushr({}, {})"},
                                                        {AShr, "ishr({}, {})"},
                                                        {UDiv, "udiv({}, {})"}});
  for (const Formula& b : small) {
    for (const Formula& a : symbols) {
      if (b.text.find(a.text) != std::string::npos) continue;
      for (const auto& [primitive, form] : kBinary) {
        const auto apply = [&, primitive = primitive, form = form](const Formula& x,
                                                                   const Formula& y) {
          offer(fmt::format(fmt::runtime(form), x.text, y.text),
                run(primitive, x.value, is_shift(primitive) ? y.value % width : y.value));
        };
        const bool is_symmetric = primitive != Sub && primitive != UDiv && !is_shift(primitive);
        if (!is_symmetric || &b - small.data() > &a - symbols.data()) apply(a, b);
        if (!is_symmetric) apply(b, a);
      }
    }
  }
  offer(literal_text(wanted.type, wanted.value), wanted.value);
  return texts;
}

class Generalizer {
 public:
  Generalizer(const Workbench& bench, const RuleSet& rules, const Code& before, const Code& after,
              const SolverOptions& solver)
      : bench_(bench), rules_(rules), before_(before), after_(after), solver_(solver) {}

  std::optional<syntax::Rule> run() {
    std::vector<CodeNode> all;
    std::ranges::copy_if(before_.nodes, std::back_inserter(all), [](const CodeNode& node) {
      return is_constant(node) && node.type.kind == TypeKind::Int && node.type.width > 1;
    });
    std::vector<CodeNode> ordinary = all;
    std::erase_if(ordinary, is_special);
    std::vector<std::vector<CodeNode>> choices = {all, ordinary, {}};
    choices.erase(std::unique(choices.begin(), choices.end()), choices.end());
    for (std::vector<CodeNode>& symbols : choices) {
      if (symbols.size() > kMostSymbols) continue;
      symbols_ = std::move(symbols);
      for (const bool is_typed : {false, true}) {
        if (auto rule = with_symbols(is_typed)) return rule;
      }
    }
    return std::nullopt;
  }

 private:
  std::string symbol_name(std::size_t i) const {
    return symbols_.size() == 1 ? "k" : fmt::format("k{}", i + 1);
  }

  std::string width_text(Type type) const {
    const auto input = std::ranges::find(before_.inputs, type, &CodeInput::type);
    return input == before_.inputs.end() ? std::to_string(type.width)
                                         : "width(" + input->name + ")";
  }

  // Each way to write the replacement's constants, those with the smallest formulas first.
  std::vector<std::vector<std::string>> combinations(bool is_typed) const {
    std::vector<std::pair<std::size_t, std::vector<std::string>>> ranked = {{}};
    for (const CodeNode& node : after_.nodes) {
      if (!is_constant(node)) continue;
      std::vector<Formula> symbols;
      for (std::size_t i = 0; i < symbols_.size(); ++i) {
        const Type from = symbols_[i].type;
        std::string text = symbol_name(i);
        if (from != node.type) {
          text = fmt::format("{}{}({})", from.width < node.type.width ? "zext" : "trunc",
                             is_typed ? "@" + type_name(node.type) : "", text);
        }
        symbols.push_back({text, symbols_[i].value & ones(node.type.width)});
      }
      const bool is_number = node.type.kind == TypeKind::Int && node.type.width > 1;
      const std::vector<std::string> texts =
          is_number ? formulas_for(node, symbols, width_text(node.type))
                    : std::vector<std::string>{""};
      auto longer = decltype(ranked)();
      for (const auto& [rank, chosen] : ranked) {
        for (std::size_t i = 0; i < texts.size(); ++i)
          longer.emplace_back(rank + i, chosen).second.push_back(texts[i]);
      }
      std::ranges::sort(longer);
      longer.resize(std::min(longer.size(), kMostCombinations));
      ranked = std::move(longer);
    }
    std::vector<std::vector<std::string>> all(ranked.size());
    std::ranges::transform(ranked, all.begin(), [](const auto& entry) { return entry.second; });
    return all;
  }

  syntax::Rule draft(const std::vector<std::string>& formulas, bool is_typed) const {
    CodeStyle pattern{.types_inputs = is_typed, .types_conversions = is_typed};
    pattern.constant = [&](const CodeNode& node) -> std::optional<syntax::Expr> {
      const std::size_t i = std::ranges::find(symbols_, node) - symbols_.begin();
      if (i < symbols_.size()) return parse_expression("#" + symbol_name(i));
      if (node.value == node.type.width - 1U && !is_typed && node.value > 1)
        return parse_expression(width_text(node.type) + " - 1");
      return std::nullopt;
    };
    const CodeStyle replacement{
        .types_conversions = is_typed,
        .constant = [&](const CodeNode& node) -> std::optional<syntax::Expr> {
          const std::string& text =
              formulas.at(std::count_if(after_.nodes.data(), &node, is_constant));
          return text.empty() ? std::nullopt : std::optional(parse_expression(text));
        }};
    syntax::Rule rule;
    rule.name.text = "found";
    rule.pattern = to_syntax(rules_, before_, pattern);
    rule.replacement = to_syntax(rules_, after_, replacement);
    return rule;
  }

  // Whether the rule still has the rewrite that it came from.
  bool covers_original(syntax::Rule rule) const {
    for (std::size_t i = 0; i < symbols_.size(); ++i) {
      rule = with_condition(rule, fmt::format("{}@{} == {}", symbol_name(i),
                                              type_name(symbols_[i].type), symbols_[i].value));
    }
    return is_proved(rule);
  }

  // A rule that narrows a constant mostly needs only that it fits the narrow input.
  std::optional<syntax::Rule> where_constant_fits(const syntax::Rule& rule) const {
    for (std::size_t i = 0; i < symbols_.size(); ++i) {
      for (const CodeInput& input : before_.inputs) {
        if (input.type.width >= symbols_[i].type.width) continue;
        for (const char* form :
             {"ushr({}, width({})) == 0", "ult(ishr({}, width({}) - 1) + 1, 2)"}) {
          syntax::Rule fitting =
              with_condition(rule, fmt::format(fmt::runtime(form), symbol_name(i), input.name));
          if (is_proved(fitting) && covers_original(fitting)) return fitting;
        }
      }
    }
    return std::nullopt;
  }

  bool is_proved(const syntax::Rule& rule) const {
    const std::optional<RuleSet> read = bench_.try_read(rule);
    return read && check_last(*read, solver_).verdict == Verdict::Proved;
  }

  std::optional<syntax::Rule> with_symbols(bool is_typed) const {
    struct Wrong {
      RuleSet rules;
      std::ptrdiff_t right_examples;
    };
    std::vector<Wrong> wrong;
    for (const std::vector<std::string>& formulas : combinations(is_typed)) {
      const syntax::Rule rule = draft(formulas, is_typed);
      std::optional<RuleSet> read = bench_.try_read(rule);
      if (!read) continue;
      const Verdict verdict = check_last(*read, solver_).verdict;
      if (verdict == Verdict::Proved) return is_typed ? at_more_widths(rule) : rule;
      if (verdict != Verdict::Refuted || symbols_.empty()) continue;
      if (auto fitting = where_constant_fits(rule)) return fitting;
      const auto right =
          std::ranges::count(Evidence(*read, read->rules.back(), Scope::Constants).examples(), true,
                             &Example::is_right);
      wrong.push_back({std::move(*read), right});
    }
    std::ranges::stable_sort(wrong, std::greater(), &Wrong::right_examples);
    wrong.resize(std::min(wrong.size(), kMostConditionSearches));
    for (const Wrong& each : wrong) {
      const auto found =
          find_condition(bench_, each.rules,
                         Evidence(each.rules, each.rules.rules.back(), Scope::Constants), solver_);
      if (found && covers_original(found->rule))
        return is_typed ? at_more_widths(found->rule) : found->rule;
    }
    return std::nullopt;
  }

  syntax::Rule at_more_widths(const syntax::Rule& typed) const {
    if (before_.inputs.empty()) return typed;
    const CodeInput& input = before_.inputs[0];
    std::vector<Type> types;
    for (const unsigned width : {8, 16, 32, 64}) {
      const Type type = Type::integer(width);
      if (is_proved(restricted(typed, input.name, {&type, 1}))) types.push_back(type);
    }
    return std::ranges::count(types, input.type) == 0 ? typed
                                                      : restricted(typed, input.name, types);
  }

  const Workbench& bench_;
  const RuleSet& rules_;
  const Code& before_;
  const Code& after_;
  const SolverOptions& solver_;
  std::vector<CodeNode> symbols_;
};

// Names each instruction that is an operand of another, and requires that it has one use.
void require_one_use(syntax::Expr& user, syntax::Rule& rule, unsigned& count) {
  for (syntax::Expr& operand : user.operands) {
    const auto reads_input = [](const auto& self, const syntax::Expr& expr) -> bool {
      if (expr.form == syntax::Form::Name) return !expr.is_constant;
      return expr.text != "width" &&
             std::ranges::any_of(expr.operands,
                                 [&](const syntax::Expr& each) { return self(self, each); });
    };
    if (operand.form != syntax::Form::Call || user.form != syntax::Form::Call ||
        !reads_input(reads_input, operand))
      continue;
    require_one_use(operand, rule, count);
    const std::string name = fmt::format("u{}", ++count);
    operand = syntax::named(std::move(operand), name);
    syntax::conjoin(rule.condition, parse_expression("one_use(" + name + ")"));
  }
}

}  // namespace

std::optional<syntax::Rule> generalize(const Workbench& bench, const RuleSet& rules,
                                       const Code& before, const Code& after,
                                       const SolverOptions& solver) {
  if (!before.nodes.back().is_instruction()) return std::nullopt;
  std::optional<syntax::Rule> rule = Generalizer(bench, rules, before, after, solver).run();
  if (rule && std::ranges::count_if(after.nodes, &CodeNode::is_instruction) > 1) {
    unsigned count = 0;
    require_one_use(rule->pattern, *rule, count);
  }
  return rule;
}

}  // namespace surefold
