// LLVM's printer puts one instruction on a line, which is all the structure that this relies on.
#include <algorithm>
#include <iterator>
#include <sstream>
#include <utility>

#include "code/llvm_spellings.hpp"
#include "code/sketch.hpp"
#include "ir/literals.hpp"
#include "support/text.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

using Words = std::vector<std::string>;

// What may stand outside a function, apart from a name with its sigil.
constexpr std::string_view kOuterWords =
    " define declare source_filename target attributes module uselistorder uselistorder_bb ";

Words words_of(std::string_view code) {
  std::string line(code.substr(0, code.find(", !")));
  std::ranges::replace_if(
      line, [](char c) { return std::string_view(",()[]").find(c) != std::string_view::npos; },
      ' ');
  std::istringstream stream(line);
  return {std::istream_iterator<std::string>(stream), {}};
}

bool is_intrinsic(const std::string& word) { return word.starts_with("@llvm."); }

// The operation's name, with whether its operands are the other way round.
std::pair<std::string_view, bool> find_operation(const Words& words) {
  std::string spelling = words[2];
  bool is_swapped = false;
  if (spelling == "icmp") {
    std::string predicate = words[words[3] == "samesign" ? 4 : 3];
    is_swapped = predicate.ends_with("gt") || predicate.ends_with("le");
    if (is_swapped) predicate.replace(1, 2, predicate.ends_with("gt") ? "lt" : "ge");
    spelling += " " + predicate;
  }
  if (const auto callee = std::ranges::find_if(words, is_intrinsic); callee != words.end()) {
    spelling = "@" + callee->substr(6, callee->rfind('.') - 6);
  }
  const auto* entry =
      std::ranges::find(kLlvmSpellings, spelling, [](const auto& each) { return each.second; });
  return {entry == kLlvmSpellings.end() ? "" : entry->first, is_swapped};
}

bool add_operation(Sketch& sketch, const Words& words) {
  const auto [operation, is_swapped] = find_operation(words);
  const auto callee = std::ranges::find_if(words, is_intrinsic);
  const bool is_call = callee != words.end();
  std::vector<Sketch::Operand> operands;
  Type type;
  for (const std::string& word : std::span(is_call ? callee + 1 : words.begin() + 3, words.end())) {
    const bool is_other_type = word.starts_with('<') || word == "ptr" || word == "half" ||
                               word == "float" || word == "double";
    if (operation.empty() || is_other_type || word.starts_with('@')) return false;
    if (const std::optional<Type> named = parse_type(word)) {
      type = *named;
    } else if (word.starts_with('%')) {
      operands.push_back({type, word});
    } else if (const auto value = type == Type{} ? std::nullopt : ir::parse_lane(word, type)) {
      operands.push_back({type, {}, *value});
    }
  }
  if (is_call && !operands.empty() && operands.back().type.width == 1) operands.pop_back();
  if (operands.empty()) return false;
  if (is_swapped) std::ranges::reverse(operands);
  const Type result = words[2] == "icmp" ? Type::boolean() : is_call ? operands[0].type : type;
  return sketch.add(words[0], operation, result, std::move(operands));
}

bool starts_llvm(const std::string& word) {
  return std::string_view("@%!$^").find(word[0]) != std::string_view::npos ||
         kOuterWords.find(' ' + word + ' ') != std::string_view::npos;
}

}  // namespace

std::string sketch_llvm(const RuleSet& rules, const SourceFile& source) {
  Sketch sketch(rules);
  std::optional<Span> function;  // the line that began it
  bool has_started = false;
  for (std::string_view rest = source.text(); !rest.empty();) {
    const std::string_view line(rest.begin(), std::ranges::find_if(rest, ends_line));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    const Span code = span_of(source, line.substr(0, line.find(';')));
    require_ascii(span_of(source, text_of(code).substr(0, line.find('"'))));
    const Words words = words_of(text_of(code));
    if (words.empty()) continue;
    if (!std::exchange(has_started, true) && !starts_llvm(words[0]))
      throw InputError(code, "this is not LLVM IR", "`clang -S -emit-llvm` writes it");
    if (words[0] == "define") {
      if (function) throw InputError(*function, "no line with `}` ends this function");
      // A whole function on one line is passed over.
      if (words.back() != "}") function = code;
    } else if (words[0] == "}") {
      sketch.end_function();
      function.reset();
    } else if (function && !(words.size() > 4 && words[1] == "=" && add_operation(sketch, words))) {
      for (const std::string& word : words) sketch.note_other_use(word);
    }
  }
  if (function) throw InputError(*function, "the file ends inside this function");
  return sketch.text();
}

}  // namespace surefold
