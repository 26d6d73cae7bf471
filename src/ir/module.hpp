// The SSA IR. A function's values sit in one array and never move, so an id stays good across a
// pass; a block lists the ones that run.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ruleset/rule_set.hpp"
#include "runtime/dominators.hpp"

namespace surefold::ir {

using ValueId = std::uint32_t;
using BlockId = std::uint32_t;
inline constexpr ValueId kNoValue = ~ValueId{0};

enum class Kind : std::uint8_t {
  Parameter,
  Constant,   // `index` is where its lanes are
  Operation,  // `index` is an OpId
  Phi,        // `index` is into Function::block_links, as for Jump and Branch
  Load,
  Store,  // the address, then the value
  Call,   // `index` is into Module::callees
  Jump,
  Branch,
  Return,
};

struct Instruction {
  Kind kind = Kind::Parameter;
  Type type;
  std::uint32_t index = 0;
  FlagSet flags = 0;
  std::uint32_t first = 0;  // of its operands in Function::links
  std::uint32_t count = 0;

  bool is_terminator() const { return kind >= Kind::Jump; }
  unsigned block_count() const {
    return kind == Kind::Phi ? count : kind == Kind::Branch ? 2 : kind == Kind::Jump ? 1 : 0;
  }
};

struct Block {
  Span name;
  std::vector<ValueId> code;
};

struct Function {
  Span name;  // with its `@`
  Type result;
  std::uint32_t parameter_count = 0;  // they are the first values
  std::vector<Instruction> values;
  std::vector<ValueId> links;
  std::vector<BlockId> block_links;
  std::vector<Wide> lane_bits;
  std::vector<ValueId> constants;
  std::vector<Block> blocks;
  // For each value that was read from text, its name with the `%`, or else its first word.
  std::vector<Span> spans;

  std::span<const ValueId> operands(ValueId id) const {
    return {links.data() + values[id].first, values[id].count};
  }
  std::span<ValueId> operands(ValueId id) {
    return {links.data() + values[id].first, values[id].count};
  }
  std::span<const BlockId> targets(ValueId id) const {
    const unsigned count = values[id].block_count();
    return {block_links.data() + (count == 0 ? 0 : values[id].index), count};
  }
  std::span<const Wide> lanes(ValueId id) const {
    return {lane_bits.data() + values[id].index, values[id].type.lanes};
  }
  Span span(ValueId id) const { return id < spans.size() ? spans[id] : name; }
  std::vector<Type> operand_types(ValueId id) const;

  // A new value that is in no block yet.
  ValueId add(Instruction instruction, std::span<const ValueId> inputs);
  ValueId add_constant(Type type, std::span<const Wide> bits);

  // Puts each operand's successor in its place.
  void redirect(std::span<const ValueId> successors);

  runtime::DominatorTree dominator_tree() const;
  // The instructions that are neither phis, effects nor terminators.
  std::vector<ValueId> operations() const;
};

// How a pass's output descends from its input, which has the same ids for what they share.
struct History {
  std::vector<ValueId> successors;  // for each old value: what replaced it, or itself
  std::vector<ValueId> origins;     // for each value: the old one in whose place it stands
};

struct Module {
  const RuleSet* rules = nullptr;  // defines the operations, and must outlive the module
  Source source;
  std::vector<Function> functions;

  struct Callee {
    std::string_view name;   // with its `@`
    std::uint32_t function;  // or runtime::kNone, if it is defined elsewhere
  };
  std::vector<Callee> callees;

  // The name is with or without its `@`. Throws an InputError if there is no such function.
  const Function& function(const std::string& name) const;
};

}  // namespace surefold::ir
