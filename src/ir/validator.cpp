#include "ir/validator.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "ir/typing.hpp"
#include "support/type_names.hpp"

namespace surefold::ir {
namespace {

constexpr std::size_t kMostFaults = 20;

std::string types_text(std::span<const Type> types) {
  std::vector<std::string> names(types.size());
  std::ranges::transform(types, names.begin(), type_name);
  return fmt::format("({})", fmt::join(names, ", "));
}

class Validator {
 public:
  Validator(const Module& module, const Function& function, Typing& typing,
            std::vector<Diagnostic>& faults)
      : module_(module), function_(function), typing_(typing), faults_(faults) {}

  void check() {
    if (!place_values()) return;
    const runtime::DominatorTree tree = function_.dominator_tree();
    std::vector<std::vector<BlockId>> predecessors(function_.blocks.size());
    for (BlockId block = 0; block < function_.blocks.size(); ++block) {
      for (const BlockId next : function_.targets(function_.blocks[block].code.back())) {
        std::vector<BlockId>& list = predecessors[next];
        if (list.empty() || list.back() != block) list.push_back(block);
      }
    }
    for (BlockId block = 0; block < function_.blocks.size(); ++block) {
      for (const ValueId id : function_.blocks[block].code) {
        if (faults_.size() == kMostFaults) return;
        check_types(id);
        check_dominance(id, tree);
        if (function_.values[id].kind == Kind::Phi) check_phi(id, predecessors[block]);
      }
    }
  }

 private:
  struct Place {
    BlockId block = runtime::kNone;
    std::uint32_t index = 0;
  };

  void fault(Span span, std::string message, std::string hint = {}) {
    if (faults_.size() < kMostFaults)
      faults_.emplace_back(span, std::move(message), std::move(hint));
  }

  // Returns whether every block ends as it must.
  bool place_values() {
    places_.resize(function_.values.size());
    bool is_sound = true;
    for (BlockId id = 0; id < function_.blocks.size(); ++id) {
      const Block& block = function_.blocks[id];
      for (std::uint32_t i = 0; i < block.code.size(); ++i) {
        places_[block.code[i]] = {id, i};
        if (i == 0) continue;
        const Instruction& previous = function_.values[block.code[i - 1]];
        if (previous.is_terminator()) {
          fault(function_.span(block.code[i]), "this follows the end of its block", "add a label");
        } else if (function_.values[block.code[i]].kind == Kind::Phi &&
                   previous.kind != Kind::Phi) {
          fault(function_.span(block.code[i]), "a `phi` must stand at the start of its block");
        }
      }
      if (block.code.empty() || !function_.values[block.code.back()].is_terminator()) {
        fault(block.name.file != nullptr ? block.name : function_.name,
              "this block does not end with `jump`, `br` or `ret`");
        is_sound = false;
      }
    }
    return is_sound;
  }

  void check_phi(ValueId id, const std::vector<BlockId>& predecessors) {
    std::vector<BlockId> listed(function_.targets(id).begin(), function_.targets(id).end());
    std::ranges::sort(listed);
    if (places_[id].block == 0) {
      fault(function_.span(id), "the first block cannot have a `phi`");
    } else if (listed != predecessors) {
      std::vector<std::string_view> names;
      names.reserve(predecessors.size());
      for (const BlockId block : predecessors)
        names.push_back(text_of(function_.blocks[block].name));
      fault(function_.span(id), "a `phi` must list each predecessor of its block once",
            fmt::format("they are: {}", fmt::join(names, ", ")));
    }
  }

  void check_dominance(ValueId id, const runtime::DominatorTree& tree) {
    const bool is_phi = function_.values[id].kind == Kind::Phi;
    const std::span<const ValueId> operands = function_.operands(id);
    for (std::size_t i = 0; i < operands.size(); ++i) {
      if (function_.values[operands[i]].kind <= Kind::Constant) continue;
      const Place definition = places_[operands[i]];
      const Place use = is_phi ? Place{function_.targets(id)[i], runtime::kNone} : places_[id];
      if (definition.block == use.block ? definition.index >= use.index
                                        : definition.block == runtime::kNone ||
                                              !tree.dominates(definition.block, use.block)) {
        fault(function_.span(id), fmt::format("`{}` is not defined on every path to this use",
                                              text_of(function_.span(operands[i]))));
      }
    }
  }

  void expect_types(ValueId id, std::string_view what, const std::vector<Type>& expected) {
    if (types_ == expected) return;
    fault(function_.span(id), fmt::format("`{}` takes {} here, not {}", what, types_text(expected),
                                          types_text(types_)));
  }

  void check_types(ValueId id) {
    const Instruction& instruction = function_.values[id];
    types_.clear();
    for (const ValueId operand : function_.operands(id)) {
      types_.push_back(function_.values[operand].type);
    }
    switch (instruction.kind) {
      case Kind::Operation: return check_operation(id);
      case Kind::Call: return check_call(id);
      case Kind::Phi: return expect_types(id, "phi", std::vector(types_.size(), instruction.type));
      case Kind::Load: return expect_types(id, "load", {Type::pointer()});
      case Kind::Store: return expect_types(id, "store", {Type::pointer(), types_[1]});
      case Kind::Branch: return expect_types(id, "br", {Type::boolean()});
      case Kind::Return:
        return expect_types(id, "ret",
                            std::vector(function_.result == Type{} ? 0 : 1, function_.result));
      default: return;
    }
  }

  void check_operation(ValueId id) {
    const Instruction& instruction = function_.values[id];
    const Operation& op = module_.rules->operations[instruction.index];
    const std::vector<Input>& parameters = op.body.inputs;
    if (types_.size() != parameters.size()) {
      return fault(function_.span(id), fmt::format("`{}` takes {} operands, not {}", op.name,
                                                   parameters.size(), types_.size()));
    }
    if (!typing_.admits(instruction.index, instruction.type, types_)) {
      return fault(function_.span(id),
                   fmt::format("`{}` cannot take {} and give `{}`", op.name, types_text(types_),
                               type_name(instruction.type)),
                   "the type after an operation is that of its result");
    }
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      if (parameters[i].is_constant &&
          function_.values[function_.operands(id)[i]].kind != Kind::Constant) {
        fault(function_.span(id), fmt::format("the operand `{}` of `{}` must be a literal",
                                              parameters[i].name, op.name));
      }
    }
  }

  void check_call(ValueId id) {
    const Instruction& instruction = function_.values[id];
    const Module::Callee& callee = module_.callees[instruction.index];
    if (callee.function == runtime::kNone) return;
    const Function& called = module_.functions[callee.function];
    std::vector<Type> parameters(called.parameter_count);
    for (ValueId i = 0; i < called.parameter_count; ++i) parameters[i] = called.values[i].type;
    expect_types(id, callee.name, parameters);
    if (instruction.type != called.result) {
      fault(function_.span(id), fmt::format("`{}` returns `{}`, not `{}`", callee.name,
                                            type_name(called.result), type_name(instruction.type)));
    }
  }

  const Module& module_;
  const Function& function_;
  Typing& typing_;
  std::vector<Diagnostic>& faults_;
  std::vector<Place> places_;
  std::vector<Type> types_;
};

}  // namespace

void check_module(const Module& module) {
  Typing typing(module);
  std::vector<Diagnostic> faults;
  for (const Function& function : module.functions) {
    Validator(module, function, typing, faults).check();
  }
  if (!faults.empty()) throw InputError(std::move(faults));
}

std::string form_text(const RuleSet& rules, OpId op, Type result, std::span<const Type> operands) {
  const bool is_uniform = std::ranges::all_of(operands, [&](Type type) { return type == result; });
  return fmt::format("{}@{}{}", rules.operations[op].name, type_name(result),
                     is_uniform ? "" : types_text(operands));
}

}  // namespace surefold::ir
