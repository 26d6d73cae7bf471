// Every `op` and `def` of a rule set, and what a name means where it is written. A definition is
// elaborated when it is first needed, so the order of items and files does not matter.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <string_view>

#include "lang/syntax.hpp"
#include "lang/type_solver.hpp"

namespace surefold {

// A dialect's names hide core's, and a user's `def` hides either.
enum class Layer : std::uint8_t { Core, Dialect, User };

// Operation bodies, conditions and folded constants mean core's operations.
enum class Meaning : std::uint8_t { Core, Dialect };

struct Symbol;
using SymbolTable = std::map<std::string, Symbol*, std::less<>>;

// A file, as a place where names are looked up.
struct Unit {
  Layer layer;
  syntax::Origin origin = syntax::Origin::Native;
  SymbolTable own;
};

// How large an expression is once every definition in it is written out.
struct Extent {
  std::size_t size = 0;
  std::size_t depth = 0;
};

struct Symbol {
  enum class State : std::uint8_t { Waiting, Working, Done, Failed };

  const syntax::Definition* written;
  const Unit* unit;
  State state = State::Waiting;
  OpId id = 0;
  bool has_predicates = false;  // then it has no id, and is written out in each condition
};

// Ends the work on an item that uses a definition whose error is already reported.
struct AlreadyReported {};

class Definitions {
 public:
  Definitions(RuleSet& rules, std::span<const unsigned> widths, std::vector<Diagnostic>& errors);

  // `written` and `unit` must outlive this object.
  void declare(const syntax::Definition& written, Unit& unit);
  void elaborate_all();

  // Throws if the name is unknown.
  const Symbol& resolve(const std::string& name, Span span, const Unit& unit, Meaning meaning);
  bool is_defined(std::string_view name, const Unit& unit) const;
  // What stands for the symbol in a folded constant: core's namesake, if the signatures agree.
  const Symbol& folded(const Symbol& symbol);

  const Operation& operation(const Symbol& symbol) const { return rules_.operations[symbol.id]; }
  const RuleSet& rules() const { return rules_; }
  const TypeClasses& classes() const { return classes_; }
  FlagSet declare_flag(const syntax::Name& flag);
  // Throws if the body is too large to work with.
  Extent measure(const Body& body, Span span) const;

  // Levels of expressions under way, through every definition that waits for another.
  unsigned depth = 0;

 private:
  Symbol* find(std::string_view name, const Unit& unit, Meaning meaning) const;
  Symbol* find_in(Layer layer, std::string_view name) const;
  void elaborate(Symbol& symbol);
  void add_operation(Symbol& symbol, Operation operation);

  RuleSet& rules_;
  TypeClasses classes_;
  std::vector<Diagnostic>& errors_;
  std::deque<Symbol> symbols_;
  std::array<SymbolTable, 3> layers_;
  std::vector<Extent> extents_;  // by OpId
};

}  // namespace surefold
