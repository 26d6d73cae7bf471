// Operations and rules with their names resolved and types inferred, whichever format they came in.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ruleset/body.hpp"

namespace surefold {

namespace syntax {
struct Rule;
}

enum class EdgeKind : std::uint8_t { Poison, Arbitrary, Undefined, Either };

struct Edge {
  EdgeKind kind;
  FlagSet flag = 0;  // the flag that turns the edge on, or 0 when it is always on
  ExprId condition = kNoExpr;
  ExprId alternative = kNoExpr;  // of Either
};

inline constexpr std::array kSizeSuffixes = {1U, 8U, 16U, 32U, 64U};

// An `op` or a `def`. The body's inputs are its parameters.
struct Operation {
  std::string
      name;  // as the rule set's dialect calls it; a core operation that it hides is `core.x`
  Span span;
  Body body;
  ExprId result = kNoExpr;
  std::vector<Edge> edges;
  FlagSet flags = 0;  // those that its edges declare
  bool is_instruction = true;
  bool is_approximate = false;  // only asks for less precision, so that losing some is no surprise
  bool is_commutative = false;  // in its first two operands
  // Declared on scalars, and so applies to vectors lane by lane. There, an operand that is
  // declared `bool` may stay scalar.
  bool is_lanewise = true;
  bool is_sized = false;  // its name may end in the result's width, as NIR's `u2u16` does

  // What an instruction with this result is called.
  std::string name_at(Type type) const {
    const bool has_suffix = is_sized && std::ranges::count(kSizeSuffixes, type.width) != 0;
    return has_suffix ? name + std::to_string(type.width) : name;
  }
};

// A `when` clause. Names of dialects are already settled.
struct Guard {
  enum class Kind : std::uint8_t { True, Not, And, Or, Feature, Legal };

  Kind kind = Kind::True;
  std::vector<Guard> operands;
  std::uint32_t index = 0;     // into RuleSet::features, or the OpId of Legal
  std::vector<TypeRef> types;  // of Legal: the result's, then each operand's
};

// The pattern is a tree, except where the rule names a part and uses it twice: that is one value.
// The replacement and the condition refer to the pattern's own expressions where they reuse them.
struct Rule {
  std::string name;
  Span span;
  std::string unsupported;  // why the rule cannot be read; if set, the body is empty
  Body body;
  ExprId pattern = kNoExpr;
  ExprId replacement = kNoExpr;
  ExprId condition = kNoExpr;
  Guard guard;
  std::vector<std::uint32_t> phases;  // into RuleSet::phases
  bool is_approximate = false;
  // Its instances are scalar, and each also holds where every value has one same lane count.
  bool is_lanewise = false;
  // With the guards of the blocks around it. Kept only if the loader is asked to.
  std::shared_ptr<const syntax::Rule> written;
};

struct Feature {
  std::string name;
  std::vector<std::uint32_t> implies;
};

struct RuleSet {
  std::string dialect = "core";
  std::vector<Source> sources;  // keeps every span valid
  std::vector<Operation> operations;
  std::map<std::string, OpId, std::less<>> operation_ids;
  std::vector<std::string> flag_names;  // by bit number
  std::vector<Feature> features;
  std::vector<std::string> phases = {"early", "main", "lower", "late"};  // in running order
  std::vector<Rule> rules;  // in source order, without those that the dialect rules out
  bool has_poison = false;  // some operation can give poison, so inputs may be poison too

  bool is_untyped = false;  // as in NIR, `f32` is another name for `i32`

  std::vector<std::string> names_of(FlagSet flags) const {
    std::vector<std::string> names;
    for (std::size_t bit = 0; bit < flag_names.size(); ++bit) {
      if ((flags >> bit & 1) != 0) names.push_back(flag_names[bit]);
    }
    return names;
  }

  std::optional<OpId> find_operation(std::string_view name) const {
    const auto found = operation_ids.find(name);
    return found == operation_ids.end() ? std::nullopt : std::optional(found->second);
  }
};

}  // namespace surefold
