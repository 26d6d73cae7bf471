// Mesa matches from the root down, asking each operand for as many components as its user reads.
// The translation does the same, and writes a lane move wherever a value has another number.
#include "import/mesa_rule.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <nlohmann/json.hpp>

#include "import/read.hpp"
#include "lang/lexer.hpp"
#include "lang/loops.hpp"
#include "lang/parser.hpp"
#include "support/files.hpp"

namespace surefold {
namespace {

using nlohmann::json;
using syntax::list;
using Written = syntax::Expr;

// Written as a condition, but it only lifts a limit of Mesa's generator.
constexpr std::string_view kManyCommutative = "many-comm-expr";

// `~op@32(a,b).y` or `#a@bool32(helper).xy`.
struct Spelling {
  std::string_view marks;
  std::string name;
  std::string_view kind;
  std::string_view size;
  std::vector<std::string> conditions;
  std::vector<unsigned> swizzle;
};

std::string_view take_until(std::string_view& text, std::size_t end) {
  const std::string_view taken = text.substr(0, end);
  text.remove_prefix(taken.size());
  return taken;
}

Spelling read_spelling(std::string_view whole) {
  std::string_view text = whole;
  Spelling spelling;
  spelling.marks = take_until(text, text.find_first_not_of("~!#"));
  spelling.name = take_until(text, text.find_first_of("@(."));
  if (text.starts_with('@')) {
    text.remove_prefix(1);
    spelling.kind = take_until(text, text.find_first_of("0123456789(."));
    spelling.size = take_until(text, text.find_first_not_of("0123456789"));
  }
  for (char separator = '('; text.starts_with(separator); separator = ',') {
    text.remove_prefix(std::min(text.find_first_not_of(' ', 1), text.size()));
    spelling.conditions.emplace_back(take_until(text, text.find_first_of(",)")));
  }
  if (text.starts_with(')')) text.remove_prefix(1);
  if (text.starts_with('.')) {
    for (text.remove_prefix(1); !text.empty(); text.remove_prefix(1)) {
      const std::size_t lane = std::min(std::string_view("xyzw").find(text[0]),
                                        std::string_view("abcdefghijklmnop").find(text[0]));
      if (lane == std::string_view::npos) break;
      spelling.swizzle.push_back(lane);
    }
  }
  const bool are_conditions = std::ranges::all_of(spelling.conditions, [](const auto& condition) {
    return is_name(condition) || condition == kManyCommutative;
  });
  if (!text.empty() || !is_name(spelling.name) || !are_conditions)
    throw InputError(fmt::format("cannot read `{}`", whole));
  return spelling;
}

// Of a type such as `v4.T` or `v2i32`; 0 for a scalar one.
unsigned written_lanes(const syntax::Name& type) {
  return type.text.starts_with('v') ? std::atoi(type.text.c_str() + 1) : 0;
}

// The type in which a helper reads a constant is that of the opcode that consumes it.
std::string_view consumed_as(std::string_view opcode) {
  constexpr auto kAlsoUnsigned =
      std::to_array<std::string_view>({"iand", "ior", "ixor", "bfi", "bcsel", "bitfield_select"});
  const bool reads_float = (opcode.starts_with('f') && opcode != "find_lsb") ||
                           opcode.starts_with("pack_half") || opcode == "slt" || opcode == "sge" ||
                           opcode == "seq" || opcode == "sne" || opcode == "ldexp";
  if (reads_float) return "float";
  const bool is_unsigned = (opcode.starts_with('u') && opcode != "umul24") ||
                           std::ranges::count(kAlsoUnsigned, opcode) != 0;
  return is_unsigned ? "uint" : "int";
}

// The `nir` dialect as written, for the lanes of each opcode and the parameter of each helper.
using NirDefinitions = std::map<std::string, syntax::Definition, std::less<>>;

NirDefinitions read_nir_definitions() {
  NirDefinitions definitions;
  std::vector<Diagnostic> errors;  // the loader reports them when it reads the dialect
  for (const std::string& path : rule_files(shipped_rules_folder() + "/ops/nir")) {
    syntax::File file = parse(read_source(path), errors);
    expand_loops(file.items);
    for (syntax::Item& item : file.items) {
      if (auto* definition = std::get_if<syntax::Definition>(&item.content)) {
        definitions.emplace(std::string(definition->name.text), std::move(*definition));
      }
    }
  }
  return definitions;
}

class Translator {
 public:
  Translator(const NirDefinitions& nir, syntax::Rule& rule)
      : nir_(nir), rule_(rule), span_(rule.name.span) {}

  void run(const json& search, const json& replace) {
    if (!search.is_array()) throw InputError("the search is not an operation");
    const unsigned given = result_lanes(search);
    const unsigned lanes = given != 0 ? given : std::max(1U, result_lanes(replace));
    rule_.pattern = value(search, lanes, "", 0);
    is_search_ = false;
    rule_.replacement = value(replace, lanes, "", 0);
  }

 private:
  const syntax::Definition* find(std::string_view name) const {
    const auto found = nir_.find(name);
    return found == nir_.end() ? nullptr : &found->second;
  }

  // 0 for an opcode that works on each component alike.
  unsigned result_lanes(const json& node) const {
    if (!node.is_array() || node.empty()) return 0;
    return result_lanes(find(read_spelling(node[0].get_ref<const std::string&>()).name));
  }

  static unsigned result_lanes(const syntax::Definition* opcode) {
    if (opcode == nullptr) return 0;
    const bool reads_vectors = std::ranges::any_of(opcode->parameters, [](const auto& parameter) {
      return written_lanes(parameter.type) != 0;
    });
    return std::max(written_lanes(opcode->result), reads_vectors ? 1U : 0U);
  }

  Written value(const json& node, unsigned lanes, std::string_view user, unsigned depth) {
    if (depth == syntax::kDeepestNesting / 4) throw InputError("the rule nests too deeply");
    if (node.is_array() && !node.empty()) return operation(node, lanes, depth);
    if (node.is_string())
      return variable(read_spelling(node.get_ref<const std::string&>()), lanes, user);
    if (node.is_boolean()) return syntax::boolean(node.get<bool>(), span_);
    if (node.is_number_integer()) return integer(node);
    if (node.is_object()) return syntax::number(node.at("float").get<std::string>(), span_);
    if (node.get<double>() != 0 || !is_search_) return syntax::number(node.dump(), span_);
    // Mesa compares a float constant by value, so either zero matches.
    Written zero = syntax::name(fresh_name("zero"), span_);
    require("feq", list(zero, syntax::number("0.0", span_)));
    zero.is_constant = true;
    return zero;
  }

  Written integer(const json& node) const {
    constexpr std::uint64_t kLargestDecimal = 254;
    const bool is_mask = node.is_number_unsigned() && node.get<std::uint64_t>() > kLargestDecimal;
    return syntax::number(is_mask ? fmt::format("{:#x}", node.get<std::uint64_t>()) : node.dump(),
                          span_);
  }

  Written variable(const Spelling& spelling, unsigned lanes, std::string_view user) {
    Written expr = syntax::name(spelling.name, span_);
    if (!spelling.size.empty() || spelling.kind == "bool") {
      expr.type = spelling.size.empty() || spelling.size == "1" ? "bool"
                                                                : fmt::format("i{}", spelling.size);
    }
    const auto [known, is_first] = variables_.emplace(spelling.name, lanes);
    if (!is_first || !is_search_)
      return moved(std::move(expr), known->second, spelling.swizzle, lanes);

    // Mesa looks at a variable's `#` and condition only where it first meets it.
    expr.is_constant = spelling.marks == "#";
    if (spelling.kind == "bool" && expr.type != "bool") {
      require("is_boolean", list(syntax::name(spelling.name, span_)));
    }
    for (const std::string& condition : spelling.conditions) {
      const std::string variant = fmt::format("{}.{}", condition, consumed_as(user));
      const std::string& name = find(variant) != nullptr ? variant : condition;
      const syntax::Definition* helper = find(name);
      expr.is_constant |=
          helper != nullptr && !helper->parameters.empty() && helper->parameters[0].is_constant;
      require(name, list(syntax::name(spelling.name, span_)));
    }
    return expr;
  }

  Written operation(const json& node, unsigned lanes, unsigned depth) {
    const Spelling spelling = read_spelling(node[0].get_ref<const std::string&>());
    const syntax::Definition* opcode = find(spelling.name);
    const unsigned own_lanes = result_lanes(opcode);
    rule_.is_approximate |= is_search_ && spelling.marks.starts_with('~');
    Written call = syntax::call(spelling.name, {}, span_);
    call.operands.reserve(node.size() - 1);
    for (std::size_t i = 0; i + 1 < node.size(); ++i) {
      const unsigned read = own_lanes == 0 ? lanes
                            : i < opcode->parameters.size()
                                ? std::max(1U, written_lanes(opcode->parameters[i].type))
                                : 1;
      call.operands.push_back(value(node[i + 1], read, spelling.name, depth + 1));
    }
    if (!spelling.size.empty())
      call.type = spelling.size == "1" ? "bool" : fmt::format("i{}", spelling.size);
    if (is_search_) call = with_conditions(std::move(call), spelling.conditions, depth == 0);
    return moved(std::move(call), own_lanes == 0 ? lanes : own_lanes, spelling.swizzle, lanes);
  }

  Written with_conditions(Written call, std::span<const std::string> conditions, bool is_root) {
    std::string name;
    for (const std::string& condition : conditions) {
      if (condition == "nsz" || condition == "nnan" || condition == "ninf") {
        call.flags.push_back(condition);
      } else if (condition == "no_signed_wrap" || condition == "no_unsigned_wrap") {
        call.flags.emplace_back(condition == "no_signed_wrap" ? "nsw" : "nuw");
      } else if (condition.starts_with("only_lower_") && !is_root) {
        throw InputError(fmt::format("`{}` is known only of the root", condition));
      } else if (condition != kManyCommutative) {
        if (name.empty()) name = fresh_name("t");
        require(condition, list(syntax::name(name, span_)));
      }
    }
    if (name.empty()) return call;
    return syntax::named(std::move(call), name);
  }

  // `wanted` components of a value that has `given`. Those that it lacks are its first.
  Written moved(Written expr, unsigned given, std::vector<unsigned> swizzle,
                unsigned wanted) const {
    if (swizzle.empty() && given == wanted) return expr;
    if (given == 1) return wanted == 1 ? expr : syntax::call("splat", list(std::move(expr)), span_);
    if (swizzle.empty()) {
      for (unsigned lane = 0; lane < given; ++lane) swizzle.push_back(lane);
    }
    swizzle.resize(wanted);
    Written picks{syntax::Form::Vector, {}, span_};
    for (const unsigned lane : swizzle) {
      picks.operands.push_back(syntax::number(std::to_string(lane < given ? lane : 0), span_));
    }
    if (wanted == 1)
      return syntax::call("extractelement", list(std::move(expr), picks.operands[0]), span_);
    return syntax::call("swizzle", list(std::move(expr), std::move(picks)), span_);
  }

  // Mesa's own variables have no digits.
  std::string fresh_name(std::string_view stem) { return fmt::format("{}{}", stem, ++names_made_); }

  void require(const std::string& helper, std::vector<Written> operands) {
    if (++conditions_made_ > syntax::kDeepestNesting / 2)
      throw InputError("the rule has too many conditions");
    syntax::conjoin(rule_.condition, syntax::call(helper, std::move(operands), span_));
  }

  const NirDefinitions& nir_;
  syntax::Rule& rule_;
  Span span_;
  bool is_search_ = true;
  std::map<std::string, unsigned> variables_;  // with their numbers of components
  unsigned names_made_ = 0;
  unsigned conditions_made_ = 0;
};

}  // namespace

void translate_mesa_rule(const json& search, const json& replace, syntax::Rule& rule) {
  static const NirDefinitions nir = read_nir_definitions();
  Translator(nir, rule).run(search, replace);
}

}  // namespace surefold
