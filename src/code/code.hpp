// Straight-line code over scalars: what the superoptimizer is given and gives back.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ruleset/semantics.hpp"

namespace surefold {

struct CodeNode {
  enum class Kind : std::uint8_t { Input, Constant, Instruction };

  Kind kind;
  Type type;
  Wide value = 0;  // of a Constant; the number of an Input
  OpId operation = 0;
  FlagSet flags = 0;
  std::vector<unsigned> operands;

  bool is_instruction() const { return kind == Kind::Instruction; }
  friend bool operator==(const CodeNode&, const CodeNode&) = default;
};

struct CodeInput {
  std::string name;
  Type type;

  friend bool operator==(const CodeInput&, const CodeInput&) = default;
};

// Operands come before their users, and the last node is the result.
struct Code {
  std::vector<CodeInput> inputs;
  std::vector<CodeNode> nodes;

  // Gives the number of an equal node if there is one, so that a shared value counts once.
  unsigned add(CodeNode node);
  unsigned add_input(unsigned number);
  unsigned add_constant(Type type, Wide value);
  // Adds all of `other`, with its inputs at the given nodes, and gives its result.
  unsigned add_code(const Code& other, std::span<const unsigned> arguments);
  // What `result` depends on, as code of its own with the same inputs.
  Code ending_at(unsigned result) const;

  Type type() const { return nodes.back().type; }
  std::vector<Type> operand_types(const CodeNode& node) const;
  friend bool operator==(const Code&, const Code&) = default;
};

// An expression of a rule at one instance, with its constant parts folded. An input that has a
// value in `constants` is no input of the code. Throws an InputError if there is a vector.
Code code_of(const RuleSet& rules, const Body& body, ExprId root, const Instance& instance,
             std::span<const std::optional<Wide>> constants = {});

Outcome meaning_of(Semantics& semantics, const Code& code, std::span<const Value> inputs);

}  // namespace surefold
