// The rule language as written. The parser and the importers make these trees.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "ruleset/rule_set.hpp"

namespace surefold::syntax {

// Of expressions and of blocks.
inline constexpr unsigned kDeepestNesting = 256;

struct Name {
  std::string text;
  Span span;
};

struct Operator {
  std::string_view spelling;
  std::string_view operation;
  unsigned arity;
  unsigned precedence;  // higher binds tighter
  bool takes_only_bool = false;
};

const Operator* find_operator(std::string_view spelling, unsigned arity);
// The one that stands for an operation on any type, if there is one.
const Operator* operator_of(std::string_view operation);

enum class Form : std::uint8_t {
  Name,
  Number,
  Boolean,
  Call,
  Vector,
  As,   // names its operand
  Let,  // names its first operand within its second
};

struct Expr {
  Form form = Form::Name;
  std::string text;  // a name, or a literal's spelling
  Span span;
  std::vector<Expr> operands;
  std::string type;  // after `@`
  std::vector<std::string> flags;
  std::string flags_from;
  Literal literal;
  const Operator* written_as = nullptr;
  bool is_constant = false;  // `#`
  bool is_parenthesized = false;
};

[[noreturn]] void reject_nesting(Span span);
void check_nesting(const Expr& expr);

bool is_operator(const Expr& expr, std::string_view spelling);

Expr name(std::string text, Span span);
Expr call(std::string operation, std::vector<Expr> operands, Span span);
Expr apply(std::string_view spelling, std::vector<Expr> operands, Span span);
Expr boolean(bool value, Span span);
// Throws unless `spelling` is a number, perhaps negative.
Expr number(std::string spelling, Span span);
Expr named(Expr expr, std::string name);
// Adds a part to a condition.
void conjoin(std::optional<Expr>& condition, Expr part);

// Moves expressions into a list, where braces would copy them.
template <class... Exprs>
std::vector<Expr> list(Exprs&&... exprs) {
  std::vector<Expr> all;
  all.reserve(sizeof...(exprs));
  (all.push_back(std::forward<Exprs>(exprs)), ...);
  return all;
}

struct TypeVariable {
  Name name;
  std::vector<Name> choices;
};

struct Parameter {
  Name name;
  Name type;
  bool is_constant = false;
};

// In the order of EdgeKind.
inline constexpr std::array<std::string_view, 4> kEdgeKeywords = {"poison", "arbitrary",
                                                                  "undefined", "either"};

// A flag may stand without an edge, and an edge without a flag.
struct Edge {
  Name flag;
  EdgeKind kind = EdgeKind::Poison;
  std::optional<Expr> alternative;
  std::optional<Expr> condition;
};

struct Definition {
  Name name;
  bool is_instruction = true;
  bool is_commutative = false;
  bool is_sized = false;
  bool is_approximate = false;
  bool is_broken = false;  // only its name could be read
  std::vector<TypeVariable> type_variables;
  std::vector<Parameter> parameters;
  Name result;
  std::optional<Expr> requirement;
  Expr body;
  std::vector<Edge> edges;
};

// The table that a file's rules were imported from, whose conventions they keep.
enum class Origin : std::uint8_t { Native, Mesa, Alive };

struct Rule {
  Name name;
  bool is_approximate = false;
  std::string unsupported;
  std::vector<TypeVariable> type_variables;
  Expr pattern;
  Expr replacement;
  std::optional<Expr> condition;
  std::optional<Expr> guard;
  Origin origin = Origin::Native;  // its file's, in the copy that a typed rule keeps
};

struct Import {
  Name path;
};

struct Dialect {
  Name name;
};

struct Widths {
  std::vector<unsigned> widths;
};

struct Untyped {};

// `format 1;`
struct FormatVersion {};

struct Features {
  std::vector<Name> names;
  std::vector<Name> implied;
};

struct Item;

struct Block {
  enum class Kind : std::uint8_t { Phase, When, For };

  Kind kind = Kind::Phase;
  std::vector<Name> names;  // of phases, or those that a `for` binds
  Expr guard;
  std::vector<std::vector<Expr>> rows;
  std::vector<Item> items;
  std::uint32_t inside = 0;  // the offset just after `{`
};

struct Item {
  std::variant<FormatVersion, Import, Dialect, Widths, Untyped, Origin, Features, Block, Definition,
               Rule>
      content;
  Span span;
};

struct File {
  Source source;
  std::vector<Item> items;

  // The file's `dialect`, `widths`, `untyped` or `from` line.
  template <class Setting>
  const Setting* setting() const {
    for (const Item& item : items) {
      if (const auto* found = std::get_if<Setting>(&item.content)) return found;
    }
    return nullptr;
  }
};

}  // namespace surefold::syntax
