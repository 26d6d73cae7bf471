#include "synth/discover.hpp"

#include <algorithm>

#include "lang/printer.hpp"
#include "synth/generalize.hpp"
#include "synth/superoptimize.hpp"

namespace surefold {
namespace {

constexpr double kSecondsForSearch = 1;
constexpr double kSecondsForPass = 0.01;
const SolverOptions kProving{.timeout_seconds = 0.2};  // so that checking the rules stays quick

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::count(names, name) != 0;
}

// A product or a quotient is no gain over the few simple instructions that it could replace.
CostModel mining_costs(const RuleSet& rules, const Code& code,
                       const std::vector<bool>& operations) {
  return [&](OpId id, std::span<const Type> operands, Type) -> std::optional<unsigned> {
    const std::string& name = rules.operations[id].name;
    const bool is_basic =
        is_among(name, {"iadd", "isub", "ineg", "iand", "ior", "ixor", "inot", "ishl", "ushr",
                        "ishr", "ieq", "ine", "ult", "ilt", "select", "zext", "sext", "trunc"});
    // Operations with many operands multiply the search, so they are kept but not brought in.
    const auto is_this = [&](const CodeNode& node) {
      return node.is_instruction() && node.operation == id;
    };
    if (!is_basic &&
        !(operands.size() <= 2 ? operations[id] : std::ranges::any_of(code.nodes, is_this)))
      return std::nullopt;
    return is_among(name, {"udiv", "umod", "idiv", "irem", "imod"}) ? 4 : name == "imul" ? 2 : 1;
  };
}

std::string name_from(const RuleSet& rules, const Code& code) {
  std::string name;
  for (auto node = code.nodes.rbegin(); node != code.nodes.rend(); ++node) {
    if (node->is_instruction())
      name += (name.empty() ? "" : "_of_") + rules.operations[node->operation].name;
  }
  return name;
}

unsigned length(const Code& code) {
  return std::ranges::count_if(code.nodes, &CodeNode::is_instruction);
}

// The rule was found in one dialect, and says in which of the others it does not hold.
std::string guard_of(Workbench bench, const syntax::Rule& rule) {
  const std::string own = bench.options.dialect;
  std::string guard;
  for (const char* dialect : {"core", "llvm", "spirv"}) {
    if (!is_among(own, {"core", "llvm", "spirv"})) return " when " + own;
    bench.options.dialect = dialect;
    const std::optional<RuleSet> read = bench.try_read(rule);
    if (!read) return " when " + own;
    if (check_last(*read, kProving).verdict != Verdict::Proved)
      guard += (guard.empty() ? " when !" : " && !") + std::string(dialect);
  }
  return guard;
}

}  // namespace

std::optional<Discovery> discover(const Workbench& bench, const RuleSet& rules, const Code& code,
                                  const std::vector<bool>& operations) {
  Code shorter;
  try {
    shorter =
        search_whole(rules, {code},
                     {mining_costs(rules, code, operations), kSecondsForSearch, 1, kSecondsForPass})
            .code;
  } catch (const InputError&) {
    return std::nullopt;  // it is poison or undefined everywhere
  }
  if (length(shorter) >= length(code)) return std::nullopt;
  const std::optional<syntax::Rule> rule = generalize(bench, rules, code, shorter, kProving);
  if (!rule) return std::nullopt;
  std::string text = to_text(*rule);
  text = text.substr(text.find_first_of("<:"));
  text.insert(text.size() - 1, guard_of(bench, *rule));
  return Discovery{text, name_from(rules, code), length(code) - length(shorter)};
}

}  // namespace surefold
