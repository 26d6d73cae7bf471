#include "code/llvm_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <sstream>
#include <utility>

#include "support/type_names.hpp"

namespace surefold {
namespace {

// An operation, and what LLVM calls it. `@` marks an intrinsic.
constexpr auto kSpellings = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"iadd", "add"},
    {"isub", "sub"},
    {"imul", "mul"},
    {"iand", "and"},
    {"ior", "or"},
    {"ixor", "xor"},
    {"ishl", "shl"},
    {"ushr", "lshr"},
    {"ishr", "ashr"},
    {"udiv", "udiv"},
    {"idiv", "sdiv"},
    {"umod", "urem"},
    {"irem", "srem"},
    {"ieq", "icmp eq"},
    {"ine", "icmp ne"},
    {"ult", "icmp ult"},
    {"uge", "icmp uge"},
    {"ilt", "icmp slt"},
    {"ige", "icmp sge"},
    {"select", "select"},
    {"zext", "zext"},
    {"sext", "sext"},
    {"trunc", "trunc"},
    {"freeze", "freeze"},
    {"umin", "@umin"},
    {"umax", "@umax"},
    {"imin", "@smin"},
    {"imax", "@smax"},
    {"iabs", "@abs"},
    {"popcount", "@ctpop"},
    {"clz", "@ctlz"},
    {"ctz", "@cttz"},
    {"bswap", "@bswap"},
    {"bitreverse", "@bitreverse"},
    {"fshl", "@fshl"},
    {"fshr", "@fshr"},
    {"uadd_sat", "@uadd.sat"},
    {"usub_sat", "@usub.sat"},
    {"iadd_sat", "@sadd.sat"},
    {"isub_sat", "@ssub.sat"},
    {"bitcast", "bitcast"},
    {"fadd", "fadd"},
    {"fsub", "fsub"},
    {"fmul", "fmul"},
    {"fdiv", "fdiv"},
    {"fneg", "fneg"},
    {"feq", "fcmp oeq"},
    {"fne", "fcmp une"},
    {"flt", "fcmp olt"},
    {"fge", "fcmp oge"},
    {"i2f", "sitofp"},
    {"u2f", "uitofp"},
    {"f2i", "fptosi"},
    {"f2u", "fptoui"},
    {"fabs", "@fabs"},
    {"fsqrt", "@sqrt"},
    {"ffma", "@fma"},
    {"ffloor", "@floor"},
    {"fceil", "@ceil"},
    {"ftrunc", "@trunc"},
});

// These intrinsics take their one flag as a last argument.
bool has_flag_argument(std::string_view spelling) {
  return spelling == "@abs" || spelling == "@ctlz" || spelling == "@cttz";
}

bool is_cast(std::string_view spelling) {
  return spelling.ends_with("ext") || spelling == "trunc" || spelling == "bitcast" ||
         spelling.ends_with("tofp") || spelling.starts_with("fpto");
}

std::string llvm_type(Type type) {
  if (type.kind != TypeKind::Float) return fmt::format("i{}", type.width);
  return type.width == 16 ? "half" : type.width == 32 ? "float" : "double";
}

std::string llvm_constant(const CodeNode& node) {
  const unsigned width = node.type.width;
  if (node.type.kind == TypeKind::Float) {
    return fmt::format("bitcast (i{} {} to {})", width, node.value, llvm_type(node.type));
  }
  if (width == 1) return node.value != 0 ? "true" : "false";
  return sign_of(node.value, width) ? fmt::format("-{}", -node.value & ones(width))
                                    : fmt::format("{}", node.value);
}

std::string llvm_instruction(const RuleSet& rules, const Code& code, const CodeNode& node,
                             std::span<const std::string> names,
                             std::set<std::string>& declarations) {
  const std::string& name = rules.operations[node.operation].name;
  const std::string type = llvm_type(node.type);
  std::string flags;
  for (const std::string& flag : rules.names_of(node.flags)) flags += flag + " ";
  std::vector<std::string> types;
  std::vector<std::string> typed;
  for (const unsigned operand : node.operands) {
    typed.push_back(types.emplace_back(llvm_type(code.nodes[operand].type)) + " " + names[operand]);
  }
  if (name == "inot") return fmt::format("xor {}, -1", typed[0]);
  if (name == "ineg") return fmt::format("sub {}{} 0, {}", flags, type, names[node.operands[0]]);

  const auto* entry =
      std::ranges::find(kSpellings, name, [](const auto& each) { return each.first; });
  if (entry == kSpellings.end())
    throw InputError(fmt::format("`{}` is no one instruction of LLVM", name));
  const std::string_view spelling = entry->second;
  if (spelling.starts_with('@')) {
    if (has_flag_argument(spelling)) {
      typed.push_back(types.emplace_back("i1") +
                      (std::exchange(flags, "").empty() ? " false" : " true"));
    }
    const std::string callee = fmt::format("{} @llvm.{}.{}", type, spelling.substr(1),
                                           node.type.width == 1 ? "i1" : type_name(node.type));
    declarations.insert(fmt::format("declare {}({})\n", callee, fmt::join(types, ", ")));
    return fmt::format("call {}{}({})", flags, callee, fmt::join(typed, ", "));
  }
  if (is_cast(spelling)) return fmt::format("{} {}{} to {}", spelling, flags, typed[0], type);
  if (typed.size() == 2) typed[1] = names[node.operands[1]];
  const std::string_view opcode = spelling.substr(0, spelling.find(' '));
  const std::string_view predicate = spelling.substr(std::min(spelling.size(), opcode.size() + 1));
  return fmt::format("{} {}{}{}{}", opcode, flags, predicate, predicate.empty() ? "" : " ",
                     fmt::join(typed, ", "));
}

// Reads one function a line at a time. Blocks are run together, since only expressions matter.
class FunctionReader {
 public:
  void read(const std::string& line) {
    std::string spaced = line.substr(0, std::min(line.find(", !"), line.find(';')));
    std::ranges::replace_if(
        spaced, [](char c) { return std::string_view(",()[]").find(c) != std::string_view::npos; },
        ' ');
    std::istringstream stream(spaced);
    const std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
    if (words.size() > 3 && words[1] == "=" && read_operation(words)) return;
    for (const std::string& word : words) used_elsewhere_.insert(word);
  }

  std::string finish(std::size_t number) {
    for (const auto& [name, value] : values_) {
      if (value.is_operation && used_elsewhere_.contains(name))
        body_ += fmt::format("  store %p, {}\n", value.name);
    }
    return fmt::format("func @f{}(%p: ptr) {{\nentry:\n{}  ret\n}}\n", number, body_);
  }

 private:
  struct Known {
    std::string name;
    bool is_operation;
  };

  static std::optional<Type> integer_type(const std::string& word) {
    const std::optional<Type> type = word.starts_with('i') ? parse_type(word) : std::nullopt;
    return type && type->width <= 64 ? type : std::nullopt;
  }

  static bool is_value(const std::string& word) {
    return word == "true" || word == "false" || word.starts_with('%') ||
           word.find_first_not_of("-0123456789") == std::string::npos;
  }

  // The operation's name, with whether its operands are the other way round.
  static std::pair<std::string_view, bool> find_operation(const std::vector<std::string>& words) {
    std::string spelling = words[2];
    bool is_swapped = false;
    if (spelling == "icmp") {
      std::string predicate = words[words[3] == "samesign" ? 4 : 3];
      is_swapped = predicate.ends_with("gt") || predicate.ends_with("le");
      if (is_swapped) predicate.replace(1, 2, predicate.ends_with("gt") ? "lt" : "ge");
      spelling += " " + predicate;
    }
    for (const std::string& word : words) {
      if (word.starts_with("@llvm.")) spelling = "@" + word.substr(6, word.rfind('.') - 6);
    }
    const auto* entry =
        std::ranges::find(kSpellings, spelling, [](const auto& each) { return each.second; });
    return {entry == kSpellings.end() || spelling == "bitcast" ? "" : entry->first, is_swapped};
  }

  bool read_operation(const std::vector<std::string>& words) {
    const auto [operation, is_swapped] = find_operation(words);
    auto word = std::ranges::find_if(
        words, [](const std::string& each) { return each.starts_with("@llvm."); });
    const bool is_call = word != words.end();
    std::vector<std::pair<Type, std::string>> operands;
    std::optional<Type> type;
    for (word = is_call ? word + 1 : words.begin() + 3; word != words.end(); ++word) {
      const bool is_other_type =
          word->starts_with('<') || *word == "ptr" || *word == "float" || *word == "double";
      if (is_other_type || *word == "undef" || *word == "poison" || word->starts_with('@'))
        return false;
      if (word->starts_with('i') && parse_type(*word) && !(type = integer_type(*word)))
        return false;
      if (is_value(*word) && !type) return false;
      if (is_value(*word)) operands.emplace_back(*type, *word);
    }
    if (operation.empty() || operands.empty()) return false;
    if (is_call && operands.back().first.width == 1) operands.pop_back();
    const bool takes_bool = operation == "iand" || operation == "ior" || operation == "ixor" ||
                            operation == "select" || operation.ends_with("ext");
    const Type result = words[2] == "icmp" ? Type::boolean()
                        : is_call          ? operands.at(0).first
                                           : *type;
    if (!takes_bool &&
        (operands.at(0).first.width == 1 || (operation == "trunc" && result.width == 1)))
      return false;
    if (is_swapped) std::swap(operands.at(0), operands.at(1));
    write_operation(words[0], operation, result, operands);
    return true;
  }

  void write_operation(const std::string& defined, std::string_view operation, Type result,
                       std::vector<std::pair<Type, std::string>> operands) {
    if (operation == "ixor" && (operands[1].second == "-1" || operands[1].second == "true")) {
      operation = "inot";
      operands.pop_back();
    }
    std::vector<std::string> texts;
    for (const auto& [type, word] : operands) {
      if (word.starts_with('%') && !values_.contains(word)) {
        body_ += fmt::format("  {} = load {} %p\n", define(word, false), type_name(type));
      }
      texts.push_back(word.starts_with('%') ? values_[word].name : word + "@" + type_name(type));
    }
    body_ += fmt::format("  {} = {} {} {}\n", define(defined, true), operation, type_name(result),
                         fmt::join(texts, ", "));
  }

  const std::string& define(const std::string& name, bool is_operation) {
    // One that was read before this, round a loop, was loaded.
    if (values_.contains(name)) used_elsewhere_.insert(name);
    return (values_[name] = {fmt::format("%v{}", count_++), is_operation}).name;
  }

  std::map<std::string, Known> values_;
  std::set<std::string> used_elsewhere_;
  std::string body_;
  unsigned count_ = 0;
};

}  // namespace

std::string llvm_function_text(const RuleSet& rules, const Code& code, std::string_view name,
                               std::set<std::string>& declarations) {
  std::vector<std::string> parameters(code.inputs.size());
  std::ranges::transform(code.inputs, parameters.begin(), [](const CodeInput& input) {
    return llvm_type(input.type) + " %" + input.name;
  });
  std::string text = fmt::format("define {} @{}({}) {{\n", llvm_type(code.type()), name,
                                 fmt::join(parameters, ", "));
  std::vector<std::string> names;
  for (const CodeNode& node : code.nodes) {
    if (node.is_instruction())
      text += fmt::format("  %.{} = {}\n", names.size(),
                          llvm_instruction(rules, code, node, names, declarations));
    names.push_back(node.is_instruction() ? fmt::format("%.{}", names.size())
                    : node.kind == CodeNode::Kind::Input
                        ? "%" + code.inputs[low_half(node.value)].name
                        : llvm_constant(node));
  }
  return text + fmt::format("  ret {} {}\n}}\n", llvm_type(code.type()), names.back());
}

std::string llvm_as_sir(std::string_view text) {
  std::string sir = "dialect llvm;\n";
  std::optional<FunctionReader> function;
  std::istringstream lines{std::string(text)};
  std::size_t count = 0;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("define ")) {
      function.emplace();
    } else if (function && line.starts_with('}')) {
      sir += function->finish(count++);
      function.reset();
    } else if (function) {
      function->read(line);
    }
  }
  return sir;
}

}  // namespace surefold
