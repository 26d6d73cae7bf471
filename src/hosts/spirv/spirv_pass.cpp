// The pass sees an integer without its sign, so a cast between the two signed forms is a `bitcast`
// that changes nothing. An instruction with a decoration is left exactly as it is.
#include "hosts/spirv/spirv_pass.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <spirv/unified1/spirv.hpp>

#include "hosts/spirv/spirv_vocabulary.hpp"
#include "hosts/spirv/spirv_writer.hpp"
#include "ruleset/instances.hpp"
#include "runtime/dominators.hpp"
#include "runtime/pass.hpp"
#include "support/clock.hpp"
#include "support/type_names.hpp"

namespace surefold::spirv {
namespace {

using runtime::NodeId;

class Adapter {
 public:
  struct Value {
    Operand operand;
    Instruction* instruction = nullptr;
  };

  // `blocks` has each block's instructions, from its label on.
  Adapter(Module& module, const Vocabulary& vocabulary, std::vector<std::span<Instruction>> blocks,
          PassStatistics& statistics)
      : module_(module),
        vocabulary_(vocabulary),
        blocks_(std::move(blocks)),
        statistics_(statistics) {}

  void describe(auto& description) {
    std::vector<const Instruction*> others;
    const runtime::DominatorTree tree(successors());
    for (const std::uint32_t block : tree.preorder()) {
      description.block(tree.depth(block));
      for (Instruction& instruction : blocks_[block]) {
        if (instruction.opcode == spv::OpPhi) phis_.insert(instruction.result);
        if (!tree.is_reachable(block) || !describe(description, instruction))
          others.push_back(&instruction);
      }
    }
    for (const Instruction* other : others) {
      for (const std::uint16_t index : other->id_operands) {
        const auto found = nodes_.find(other->operands[index]);
        if (found != nodes_.end()) description.use(found->second);
      }
    }
  }

  static Value make_constant(Type type, runtime::Slice<Wide> lanes) {
    return {{0, type, {lanes.begin(), lanes.end()}}};
  }

  Value make_instruction(const runtime::NewInstruction<Value>& made) {
    std::vector<Operand> operands;
    std::vector<Type> types;
    for (const Value& value : made.operands)
      types.push_back(operands.emplace_back(value.operand).type);
    const Encoding& encoding =
        *vocabulary_.encoding_for({made.op, made.type, runtime::slice_of(types)});
    ++statistics_.instructions_out;
    return {{Writer(module_, *made.before.instruction).write(encoding, made.type, operands),
             made.type,
             {}}};
  }

  static void set_flags(const Value&, FlagSet) {}

  // If the successor has the other sign, the old instruction stays, as a cast of it.
  void replace(const Value& value, const Value& successor) {
    Instruction& old = *value.instruction;
    const Id id = successor.operand.id != 0 ? successor.operand.id
                                            : module_.constant(old.type, successor.operand.lanes);
    if (module_.type_id(id) == old.type) return module_.rename(old.result, id);
    old.opcode = spv::OpBitcast;
    old.operands = {id};
    old.id_operands.clear();
    casts_.insert(old.result);
  }

  void erase(const Value& value) {
    value.instruction->is_erased = !casts_.contains(value.operand.id);
    statistics_.instructions_out -= value.instruction->is_erased ? 1 : 0;
  }

 private:
  runtime::DominatorTree::Edges successors() const {
    std::unordered_map<Id, std::uint32_t> labels;
    for (const std::span<Instruction> block : blocks_)
      labels.emplace(block[0].result, labels.size());
    runtime::DominatorTree::Edges edges;
    for (const std::span<Instruction> block : blocks_) {
      edges.emplace_back();
      // Only debug lines can follow the terminator.
      const auto last = std::find_if(block.rbegin(), block.rend(), [](const Instruction& at) {
        return at.opcode != spv::OpLine && at.opcode != spv::OpNoLine &&
               at.opcode != spv::OpExtInst;
      });
      for (const std::uint16_t index : last->id_operands) {
        const auto found = labels.find(last->operands[index]);
        if (found != labels.end()) edges.back().push_back(found->second);
      }
    }
    return edges;
  }

  // A count, an offset or a length may have a type of its own. A constant one is read in the first
  // operand's, if it fits.
  bool align(std::vector<Operand>& operands, bool is_select) const {
    const Type wanted = operands[is_select ? 1 : 0].type;
    for (Operand& operand : std::span(operands).subspan(1)) {
      if (operand.type == wanted) continue;
      if (operand.lanes.empty() || std::ranges::max(operand.lanes) > ones(wanted.width))
        return false;
      operand.lanes.resize(wanted.lanes, operand.lanes[0]);
      operand.type = wanted;
    }
    return true;
  }

  NodeId node_of(auto& description, const Operand& operand) {
    if (!operand.lanes.empty()) return description.constant(operand.type, operand.lanes.data());
    NodeId& node = nodes_[operand.id];
    if (node == 0)
      node = description.opaque(Value{operand}, operand.type,
                                module_.is_undefined(operand.id) || phis_.contains(operand.id));
    return node;
  }

  // Returns whether the instruction is an operation.
  bool describe(auto& description, Instruction& instruction) {
    const Type type = module_.type(instruction.type);
    const bool is_extended = instruction.opcode == spv::OpExtInst;
    if (type == Type{} || module_.is_decorated(instruction.result) ||
        (is_extended && !module_.is_extended_set(instruction.operands[0])))
      return false;
    const auto [first, last] = vocabulary_.readings(
        is_extended, is_extended ? instruction.operands[1] : instruction.opcode);
    if (first == last) return false;
    std::vector<Operand> operands;
    for (const Id id : std::span(instruction.operands).subspan(is_extended ? 2 : 0)) {
      const std::vector<Wide>* lanes = module_.constant(id);
      operands.push_back(
          {id, module_.type(module_.type_id(id)), lanes != nullptr ? *lanes : std::vector<Wide>()});
    }
    if (first->second.second->is_reversed) std::ranges::reverse(operands);
    if (!align(operands, instruction.opcode == spv::OpSelect)) return false;
    std::vector<Type> types(operands.size());
    std::ranges::transform(operands, types.begin(), &Operand::type);
    const auto reading = std::find_if(first, last, [&](const auto& entry) {
      return vocabulary_.fits(*entry.second.second,
                              {entry.second.first, type, runtime::slice_of(types)});
    });
    if (reading == last) return false;
    std::vector<NodeId> nodes;
    nodes.reserve(operands.size());
    for (const Operand& operand : operands) nodes.push_back(node_of(description, operand));
    nodes_[instruction.result] =
        description.instruction(Value{{instruction.result, type, {}}, &instruction},
                                reading->second.first, type, 0, runtime::slice_of(nodes));
    ++statistics_.instructions_in;
    ++statistics_.instructions_out;
    return true;
  }

  Module& module_;
  const Vocabulary& vocabulary_;
  std::vector<std::span<Instruction>> blocks_;
  PassStatistics& statistics_;
  std::unordered_map<Id, NodeId> nodes_;
  std::set<Id> phis_;
  std::set<Id> casts_;
};

// The blocks of each function, each from its label on.
std::vector<std::vector<std::span<Instruction>>> functions_of(Module& module) {
  std::vector<std::vector<std::span<Instruction>>> functions;
  std::vector<std::span<Instruction>> blocks;
  for (Instruction& instruction : module.code) {
    if (instruction.opcode == spv::OpLabel) {
      blocks.emplace_back(&instruction, 1);
    } else if (instruction.opcode == spv::OpFunctionEnd) {
      functions.push_back(std::exchange(blocks, {}));
    } else if (!blocks.empty()) {
      blocks.back() = {blocks.back().data(), blocks.back().size() + 1};
    }
  }
  return functions;
}

// Takes an adapter's description down as `.sir` text.
struct Transcript {
  static void block(unsigned) {}
  NodeId opaque(const Adapter::Value&, Type type, bool) {
    return define(fmt::format("load {} %p", type_name(type)));
  }
  NodeId constant(Type type, const Wide* lanes) {
    names.push_back(
        fmt::format("[{:#x}]@{}", fmt::join(lanes, lanes + type.lanes, ", "), type_name(type)));
    return names.size() - 1;
  }
  NodeId instruction(const Adapter::Value&, std::uint32_t op, Type type, FlagSet,
                     runtime::Slice<NodeId> operands) {
    std::vector<std::string_view> texts;
    for (const NodeId operand : operands) texts.emplace_back(names[operand]);
    return define(
        fmt::format("{} {} {}", tables.ops[op].name, type_name(type), fmt::join(texts, ", ")));
  }
  void use(NodeId value) { text += fmt::format("  store %p, {}\n", names[value]); }

  NodeId define(const std::string& code) {
    text += fmt::format("  {} = {}\n", names.emplace_back(fmt::format("%{}", names.size())), code);
    return names.size() - 1;
  }

  const runtime::Tables& tables;
  std::string text;
  std::vector<std::string> names = {""};
};

}  // namespace

std::string as_sir(Module& module, const RuleSet& rules, const runtime::Tables& tables) {
  const Vocabulary vocabulary(module, rules, tables, [&](const Form& form) {
    return admits(rules, form.op, {form.operands.data, form.operands.size}, form.result);
  });
  PassStatistics statistics;
  std::string text = "dialect spirv;\n";
  for (std::vector<std::span<Instruction>>& blocks : functions_of(module)) {
    Transcript transcript{tables};
    Adapter(module, vocabulary, std::move(blocks), statistics).describe(transcript);
    text += fmt::format("func @f{}(%p: ptr) {{\n{}  ret\n}}\n", text.size(), transcript.text);
  }
  return text;
}

std::vector<std::string> optimize(Module& module, const RuleSet& rules,
                                  const runtime::Tables& tables, runtime::Settings settings,
                                  PassStatistics& statistics) {
  const Stopwatch watch;
  const Vocabulary vocabulary(module, rules, tables, settings.is_legal);
  settings.is_legal = settings.can_build = [&](const Form& form) {
    return vocabulary.encoding_for(form) != nullptr;
  };
  runtime::Pass pass(tables, std::move(settings));
  for (std::vector<std::span<Instruction>>& blocks : functions_of(module)) {
    Adapter adapter(module, vocabulary, std::move(blocks), statistics);
    const runtime::Result result = pass.run(adapter);
    if (!result.looping_rules.empty())
      return {result.looping_rules.begin(), result.looping_rules.end()};
  }
  statistics.seconds = watch.seconds();
  statistics.fired = counts_by_name(tables, pass.fired());
  return {};
}

}  // namespace surefold::spirv
