#include "lang/definitions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "lang/body_builder.hpp"
#include "lang/elaborate_definition.hpp"

namespace surefold {
namespace {

constexpr std::size_t kLargestExpansion = 200'000;
constexpr std::size_t kDeepestExpansion = 1'000;
constexpr unsigned kMostFlags = 31;  // the last bit of a FlagSet is an instruction's `approx`

std::vector<std::string> spellings(const std::string& name, bool is_sized) {
  if (!is_sized) return {name};
  std::vector<std::string> all = {name};
  for (const unsigned width : kSizeSuffixes) all.push_back(name + std::to_string(width));
  return all;
}

bool has_same_signature(const Operation& a, const Operation& b) {
  const auto types = [](const Operation& operation) {
    std::vector<TypeRef> all;
    for (const Input& input : operation.body.inputs) all.push_back(input.type);
    all.push_back(operation.body.exprs[operation.result].type);
    return all;
  };
  return a.is_lanewise == b.is_lanewise &&
         std::ranges::equal(types(a), types(b), [&](TypeRef left, TypeRef right) {
           return left.element == right.element && a.body.element_slots[left.element].listed ==
                                                       b.body.element_slots[right.element].listed;
         });
}

// An edge that tests for poison only passes on what it was given.
bool makes_poison(const Body& body, const Edge& edge) {
  if (edge.kind != EdgeKind::Poison) return false;
  const auto is_test = [&](ExprId id) { return body.exprs[id].kind == ExprKind::IsPoison; };
  const Expr& condition = body.exprs[edge.condition];
  const bool picks_a_test = condition.kind == ExprKind::Primitive &&
                            static_cast<Primitive>(condition.index) == Primitive::Select &&
                            is_test(condition.operands[1]) && is_test(condition.operands[2]);
  return !is_test(edge.condition) && !picks_a_test;
}

}  // namespace

Definitions::Definitions(RuleSet& rules, std::span<const unsigned> widths,
                         std::vector<Diagnostic>& errors)
    : rules_(rules), classes_{Domain::integers(widths), rules.is_untyped}, errors_(errors) {}

void Definitions::declare(const syntax::Definition& written, Unit& unit) {
  const std::string& name = written.name.text;
  if (is_builtin(name)) {
    errors_.emplace_back(written.name.span, fmt::format("`{}` is built in", name),
                         "choose another name");
    return;
  }
  const Symbol* earlier =
      unit.layer == Layer::User ? find(name, unit, Meaning::Dialect) : find_in(unit.layer, name);
  if (earlier != nullptr && (earlier->unit == &unit || earlier->written->is_instruction)) {
    const Span place = earlier->written->name.span;
    errors_.emplace_back(written.name.span, fmt::format("`{}` is already defined", name),
                         fmt::format("the first definition is at {}:{}", place.file->path(),
                                     place.file->position(place.offset).line));
    return;
  }
  Symbol& symbol = symbols_.emplace_back(Symbol{&written, &unit});
  if (written.is_broken) symbol.state = Symbol::State::Failed;
  for (const std::string& spelling : spellings(name, written.is_sized)) {
    unit.own[spelling] = &symbol;
    Symbol*& shared = layers_[static_cast<std::size_t>(unit.layer)][spelling];
    if (shared == nullptr || written.is_instruction) shared = &symbol;
  }
}

void Definitions::elaborate_all() {
  for (Symbol& symbol : symbols_) elaborate(symbol);
}

Symbol* Definitions::find_in(Layer layer, std::string_view name) const {
  const SymbolTable& table = layers_[static_cast<std::size_t>(layer)];
  const auto found = table.find(name);
  return found == table.end() ? nullptr : found->second;
}

Symbol* Definitions::find(std::string_view name, const Unit& unit, Meaning meaning) const {
  if (unit.layer == Layer::User) {
    if (const auto own = unit.own.find(name); own != unit.own.end()) return own->second;
    if (Symbol* found = find_in(Layer::User, name)) return found;
  }
  const bool is_core_first = meaning == Meaning::Core;
  if (Symbol* found = find_in(is_core_first ? Layer::Core : Layer::Dialect, name)) return found;
  if (Symbol* found = find_in(is_core_first ? Layer::Dialect : Layer::Core, name)) return found;
  const std::size_t dot = name.find('.');
  if (dot == std::string_view::npos) return nullptr;
  if (name.substr(0, dot) == "core") return find_in(Layer::Core, name.substr(dot + 1));
  return name.substr(0, dot) == rules_.dialect ? find_in(Layer::Dialect, name.substr(dot + 1))
                                               : nullptr;
}

bool Definitions::is_defined(std::string_view name, const Unit& unit) const {
  return find(name, unit, Meaning::Dialect) != nullptr;
}

const Symbol& Definitions::resolve(const std::string& name, Span span, const Unit& unit,
                                   Meaning meaning) {
  Symbol* symbol = find(name, unit, meaning);
  if (symbol == nullptr) {
    const std::string message = fmt::format("unknown operation `{}`", name);
    if (unit.origin != syntax::Origin::Native) throw InputError(span, message);
    std::vector<std::string> known = builtin_names();
    for (const Symbol& each : symbols_) known.push_back(each.written->name.text);
    std::string hint = did_you_mean(name, known);
    if (hint.empty() && name.find('.') != std::string::npos) {
      hint = fmt::format("does the file lack `import \"{}\";`?", name.substr(0, name.find('.')));
    }
    throw InputError(span, message, hint);
  }
  if (symbol->state == Symbol::State::Working) {
    throw InputError(span, fmt::format("`{}` is defined in terms of itself", name));
  }
  elaborate(*symbol);
  if (symbol->state == Symbol::State::Failed) throw AlreadyReported{};
  return *symbol;
}

const Symbol& Definitions::folded(const Symbol& symbol) {
  if (symbol.unit->layer != Layer::Dialect || symbol.written->is_sized) return symbol;
  Symbol* core = find_in(Layer::Core, symbol.written->name.text);
  if (core == nullptr) return symbol;
  elaborate(*core);
  const bool is_twin =
      core->state == Symbol::State::Done && has_same_signature(operation(*core), operation(symbol));
  return is_twin ? *core : symbol;
}

void Definitions::elaborate(Symbol& symbol) {
  if (symbol.state != Symbol::State::Waiting) return;
  if (errors_.size() >= kMostErrors) {
    symbol.state = Symbol::State::Failed;
    return;
  }
  symbol.state = Symbol::State::Working;
  const unsigned outer_depth = depth;
  try {
    std::optional<Operation> operation = elaborate_definition(*symbol.written, *symbol.unit, *this);
    symbol.has_predicates = !operation;
    if (operation) add_operation(symbol, std::move(*operation));
    symbol.state = Symbol::State::Done;
  } catch (const InputError& error) {
    errors_.push_back(error.diagnostics().front());
    symbol.state = Symbol::State::Failed;
  } catch (const AlreadyReported&) {
    symbol.state = Symbol::State::Failed;
  }
  depth = outer_depth;
}

void Definitions::add_operation(Symbol& symbol, Operation operation) {
  extents_.push_back(measure(operation.body, operation.span));
  symbol.id = static_cast<OpId>(rules_.operations.size());
  const bool is_visible = find(operation.name, Unit{Layer::User}, Meaning::Dialect) == &symbol;
  if (!is_visible && symbol.unit->layer == Layer::Core) operation.name.insert(0, "core.");
  if (is_visible || symbol.unit->layer == Layer::Core) {
    for (const std::string& spelling : spellings(operation.name, operation.is_sized)) {
      rules_.operation_ids[spelling] = symbol.id;
    }
  }
  for (const Edge& edge : operation.edges) rules_.has_poison |= makes_poison(operation.body, edge);
  rules_.operations.push_back(std::move(operation));
}

FlagSet Definitions::declare_flag(const syntax::Name& flag) {
  std::vector<std::string>& names = rules_.flag_names;
  const auto bit = static_cast<unsigned>(std::ranges::find(names, flag.text) - names.begin());
  if (bit == kMostFlags)
    throw InputError(flag.span, fmt::format("a rule set has at most {} flags", kMostFlags));
  if (bit == names.size()) names.push_back(flag.text);
  return FlagSet{1} << bit;
}

Extent Definitions::measure(const Body& body, Span span) const {
  Extent whole;
  std::vector<std::size_t> depths;
  depths.reserve(body.exprs.size());
  for (const Expr& expr : body.exprs) {
    const Extent callee = expr.kind == ExprKind::Call ? extents_[expr.index] : Extent{};
    std::size_t below = callee.depth;
    for (const ExprId operand : expr.operands) below = std::max(below, depths[operand]);
    depths.push_back(below + 1);
    whole = {whole.size + callee.size + 1, std::max(whole.depth, below + 1)};
  }
  if (whole.size > kLargestExpansion || whole.depth > kDeepestExpansion) {
    throw InputError(span, fmt::format("written out, this has more than {} parts or {} levels",
                                       kLargestExpansion, kDeepestExpansion));
  }
  return whole;
}

}  // namespace surefold
