// Alive lists instructions, and the rule language nests them. Each is written out where it is
// first used, and named by `as` if anything else uses it.
#include "import/alive_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "import/alive_line.hpp"
#include "import/alive_precondition.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

using syntax::Form;
using Written = syntax::Expr;

constexpr std::size_t kMostLinesOfRule = 100;
constexpr std::size_t kMostLines = 1'000'000;  // that are neither blank nor comments

struct RuleLines {
  Span first;
  std::string name;
  std::vector<Span> preconditions;
  std::vector<Span> source;
  std::vector<Span> target;
  bool has_arrow = false;
};

Span trimmed(Span span, std::size_t skipped = 0) {
  const std::string_view text = text_of(span);
  const std::size_t start = std::min(text.find_first_not_of(" \t\r", skipped), text.size());
  const std::size_t end = std::max(text.find_last_not_of(" \t\r") + 1, start);
  return span_of(*span.file, text.substr(start, end - start));
}

// A rule starts at its name, its precondition, or the blank line before a second `=>`.
std::vector<RuleLines> split_rules(const SourceFile& file) {
  std::vector<RuleLines> rules;
  std::size_t lines = 0;
  std::size_t before_blank = 0;  // of the last rule's target lines
  for (std::size_t start = 0, end = 0; start < file.text().size(); start = end + 1) {
    end = std::min(file.text().find_first_of("\r\n", start), file.text().size());
    if (file.text().substr(end).starts_with("\r\n")) ++end;
    const std::string_view whole = file.text().substr(start, end - start);
    const Span line = trimmed(span_of(file, whole.substr(0, whole.find(';'))));
    const std::string_view text = text_of(line);
    if (text.empty()) {
      if (!rules.empty() && whole.find(';') == std::string_view::npos)
        before_blank = rules.back().target.size();
      continue;
    }
    if (++lines > kMostLines)
      throw InputError(line, fmt::format("a file has at most {} lines", kMostLines));
    if (!text.starts_with("Name:")) require_ascii(line);
    if (rules.empty() || text.starts_with("Name:") ||
        (text.starts_with("Pre:") && rules.back().has_arrow)) {
      rules.push_back({line, std::to_string(rules.size() + 1)});
      before_blank = 0;
    } else if (text == "=>" && before_blank != 0 && before_blank < rules.back().target.size()) {
      std::vector<Span>& target = rules.back().target;
      std::vector<Span> source(target.begin() + before_blank, target.end());
      target.resize(std::exchange(before_blank, 0));
      rules.push_back({source[0], std::to_string(rules.size() + 1), {}, source});
    }
    RuleLines& rule = rules.back();
    if (text.starts_with("Name:")) {
      rule.name = text_of(trimmed(line, 5));
    } else if (text.starts_with("Pre:")) {
      rule.preconditions.push_back(trimmed(line, 4));
    } else if (text == "=>" && !rule.has_arrow) {
      rule.has_arrow = true;
    } else {
      (rule.has_arrow ? rule.target : rule.source).push_back(line);
    }
  }
  return rules;
}

class Nester {
 public:
  void run(const RuleLines& lines, syntax::Rule& rule) {
    if (lines.source.empty() || lines.target.empty()) {
      throw InputError(lines.first, "a rule has instructions, then `=>`, then instructions");
    }
    if (lines.preconditions.size() + lines.source.size() + lines.target.size() > kMostLinesOfRule) {
      throw InputError(lines.first, fmt::format("a rule has at most {} lines", kMostLinesOfRule));
    }
    const syntax::Name root = add_instructions(lines.source, true);
    const Written pattern = reference(root);
    for (const Span line : lines.preconditions) {
      Written condition = read_alive_precondition(line);
      weaken_precondition(condition);
      bind_names(condition, false);
      syntax::conjoin(rule.condition, std::move(condition));
    }
    add_instructions(lines.target, false);
    const Written replacement = reference(root);
    if (replacement.text == pattern.text) {
      throw InputError(root.span, fmt::format("the target does not define `{}`", root.text));
    }
    rule.pattern = nest(pattern, 0);
    rule.replacement = nest(replacement, 0);
    if (rule.condition) rule.condition = nest(*rule.condition, 0);
    for (const std::string& name : type_variables_)
      rule.type_variables.push_back({{name}, {{"bits"}}});
  }

 private:
  struct Value {
    std::optional<Written> definition;  // none for an input
    unsigned uses = 0;
    bool is_constant = false;
    bool is_written = false;
  };

  // Gives the name of the last one.
  syntax::Name add_instructions(std::span<const Span> lines, bool is_source) {
    syntax::Name last;
    for (const Span line : lines) {
      AliveInstruction instruction = read_alive_instruction(line);
      last = instruction.result;
      reject_analyses(instruction.value);
      bind_names(instruction.value, is_source);
      if (is_source && current_.contains(last.text)) {
        throw InputError(last.span, fmt::format("`{}` is already defined or used", last.text));
      }
      define(last.text).definition = std::move(instruction.value);
    }
    return last;
  }

  // Each definition of a register gets a name of its own.
  Value& define(const std::string& written) {
    static const std::set<std::string, std::less<>> kReserved = {"true", "false", "let", "if",
                                                                 "when", "inf",   "nan"};
    std::string name = written.substr(written.starts_with('%') ? 1 : 0);
    if (std::isalpha(static_cast<unsigned char>(name[0])) == 0 || kReserved.contains(name))
      name.insert(0, "_");
    while (values_.contains(name)) name += '_';
    current_[written] = name;
    return values_[name];
  }

  Written reference(const syntax::Name& name) {
    Written expr = syntax::name(name.text, name.span);
    bind_names(expr, false);
    return expr;
  }

  void bind_names(Written& expr, bool may_be_input) {
    if (!expr.type.empty() && !parse_type(expr.type)) type_variables_.insert(expr.type);
    for (Written& operand : expr.operands) bind_names(operand, may_be_input);
    if (expr.form != Form::Name) return;
    if (!current_.contains(expr.text)) {
      if (!may_be_input)
        throw InputError(expr.span, fmt::format("`{}` is not in the source", expr.text));
      define(expr.text).is_constant = !expr.text.starts_with('%');
    }
    expr.text = current_[expr.text];
    ++values_[expr.text].uses;
  }

  Written nest(Written expr, unsigned depth) {
    if (depth == syntax::kDeepestNesting / 2) throw AliveUnsupported{"the rule nests too deeply"};
    for (Written& operand : expr.operands) operand = nest(std::move(operand), depth + 1);
    if (expr.form != Form::Name) return expr;
    Value& value = values_[expr.text];
    if (std::exchange(value.is_written, true)) return expr;
    expr.is_constant = value.is_constant;
    if (!value.definition) return expr;
    Written nested = nest(std::move(*value.definition), depth + 1);
    if (value.uses > 1 || (!expr.type.empty() && !nested.type.empty()))
      nested = syntax::named(std::move(nested), expr.text);
    if (!expr.type.empty()) nested.type = expr.type;
    return nested;
  }

  std::map<std::string, std::string> current_;  // from Alive's names to those in `values_`
  std::map<std::string, Value> values_;
  std::set<std::string> type_variables_;
};

}  // namespace

syntax::File read_alive_file(const Source& source, std::vector<Diagnostic>& errors) {
  syntax::Widths widths{std::vector<unsigned>(64)};
  std::iota(widths.widths.begin(), widths.widths.end(), 1);
  syntax::File file{source,
                    {{syntax::Dialect{{"llvm"}}}, {syntax::Origin::Alive}, {std::move(widths)}}};
  const std::vector<RuleLines> rules = split_rules(*source);
  if (rules.empty()) throw InputError(fmt::format("`{}` holds no rule", source->path()));
  for (const RuleLines& lines : rules) {
    if (errors.size() >= kMostErrors) break;
    syntax::Rule rule{{lines.name, lines.first}};
    try {
      Nester().run(lines, rule);
    } catch (const AliveUnsupported& unsupported) {
      rule.unsupported = unsupported.reason;
    } catch (const InputError& error) {
      errors.push_back(error.diagnostics().front());
      continue;
    }
    file.items.push_back({std::move(rule)});
  }
  return file;
}

}  // namespace surefold
