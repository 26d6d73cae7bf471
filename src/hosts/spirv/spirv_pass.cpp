// The pass sees an integer without its sign, so a cast between the two signed forms is a `bitcast`
// that changes nothing. An instruction with a decoration is left exactly as it is.
#include "hosts/spirv/spirv_pass.hpp"

#include <algorithm>
#include <spirv/unified1/spirv.hpp>

#include "hosts/spirv/spirv_writer.hpp"
#include "runtime/dominators.hpp"
#include "runtime/pass.hpp"
#include "support/clock.hpp"

namespace surefold::spirv {
namespace {

using runtime::Form;
using runtime::kNone;
using runtime::NodeId;

// The forms of instruction that this module may hold.
class Vocabulary {
 public:
  Vocabulary(const Module& module, const RuleSet& rules, const runtime::Tables& tables,
             std::function<bool(const Form&)> is_legal)
      : module_(module), rules_(rules), tables_(tables), is_legal_(std::move(is_legal)) {
    for (const Encoding& encoding : encodings()) {
      const std::uint32_t op = tables.find_op(encoding.name);
      // Vulkan leaves a remainder of negative numbers undefined, which the dialect does not.
      const bool is_remainder = encoding.set == Set::Core && (encoding.code == spv::OpSRem || encoding.code == spv::OpSMod);
      if (op == kNone || encoding.set == (module.is_shader() ? Set::OpenCl : Set::Glsl) || (is_remainder && module.is_shader())) continue;
      by_op_.emplace(op, &encoding);
      by_code_.emplace(std::pair(encoding.set >= Set::Glsl, encoding.code), std::pair(op, &encoding));
    }
  }

  const Encoding* encoding_for(const Form& form) const {
    const auto [first, last] = by_op_.equal_range(form.op);
    const auto found = std::find_if(first, last, [&](const auto& entry) { return fits(*entry.second, form); });
    return found == last ? nullptr : found->second;
  }

  auto readings(bool is_extended, std::uint32_t code) const { return by_code_.equal_range({is_extended, code}); }

  bool fits(const Encoding& encoding, Form form) const {
    const Type last = form.operands[form.operands.size - 1];
    const bool gives_bool = form.result.width == 1;
    if (!has(form.result) || !std::all_of(form.operands.begin(), form.operands.end(), [&](Type type) { return has(type); }) ||
        (encoding.set == Set::Logical) != (last.width == 1) || last.lanes != form.result.lanes) {
      return false;
    }
    const bool has_right_width = encoding.typing == Typing::Widen    ? form.result.width > last.width
                                 : encoding.typing == Typing::Narrow ? form.result.width < last.width && !gives_bool
                                                                     : form.result.width == last.width || gives_bool;
    const std::optional<OpId> op = rules_.find_operation(tables_.ops[form.op].name);
    form.op = op.value_or(kNone);
    return has_right_width && op && is_legal_(form);
  }

 private:
  // A module may hold narrow integers in memory without a right to compute with them.
  bool has(Type type) const {
    const bool has_lanes = type.lanes <= 4 || module_.has_capability(spv::CapabilityVector16);
    return type.kind == TypeKind::Int && has_lanes &&
           (type.width == 1 || type.width == 32 || (type.width == 8 && module_.has_capability(spv::CapabilityInt8)) ||
            (type.width == 16 && module_.has_capability(spv::CapabilityInt16)) ||
            (type.width == 64 && module_.has_capability(spv::CapabilityInt64)));
  }

  const Module& module_;
  const RuleSet& rules_;
  const runtime::Tables& tables_;
  std::function<bool(const Form&)> is_legal_;
  std::multimap<std::uint32_t, const Encoding*> by_op_;
  std::multimap<std::pair<bool, std::uint32_t>, std::pair<std::uint32_t, const Encoding*>> by_code_;
};

class Adapter {
 public:
  struct Value {
    Operand operand;
    Instruction* instruction = nullptr;
  };

  // `blocks` has each block's instructions, from its label on.
  Adapter(Module& module, const Vocabulary& vocabulary, std::vector<std::span<Instruction>> blocks, PassStatistics& statistics)
      : module_(module), vocabulary_(vocabulary), blocks_(std::move(blocks)), statistics_(statistics) {}

  void describe(runtime::Description<Value>& description) {
    std::vector<const Instruction*> others;
    const runtime::DominatorTree tree(successors());
    for (const std::uint32_t block : tree.preorder()) {
      description.block(tree.depth(block));
      for (Instruction& instruction : blocks_[block]) {
        if (instruction.opcode == spv::OpPhi) phis_.insert(instruction.result);
        if (!tree.is_reachable(block) || !describe(description, instruction)) others.push_back(&instruction);
      }
    }
    for (const Instruction* other : others) {
      for (const std::uint16_t index : other->id_operands) {
        const auto found = nodes_.find(other->operands[index]);
        if (found != nodes_.end()) description.use(found->second);
      }
    }
  }

  static Value make_constant(Type type, runtime::Slice<Wide> lanes) { return {{0, type, {lanes.begin(), lanes.end()}}}; }

  Value make_instruction(const runtime::NewInstruction<Value>& made) {
    std::vector<Operand> operands;
    std::vector<Type> types;
    for (const Value& value : made.operands) types.push_back(operands.emplace_back(value.operand).type);
    const Encoding& encoding = *vocabulary_.encoding_for({made.op, made.type, runtime::slice_of(types)});
    ++statistics_.instructions_out;
    return {{Writer(module_, *made.before.instruction).write(encoding, made.type, operands), made.type, {}}};
  }

  static void set_flags(const Value&, FlagSet) {}

  // If the successor has the other sign, the old instruction stays, as a cast of it.
  void replace(const Value& value, const Value& successor) {
    Instruction& old = *value.instruction;
    const Id id = successor.operand.id != 0 ? successor.operand.id : module_.constant(old.type, successor.operand.lanes);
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
    for (const std::span<Instruction> block : blocks_) labels.emplace(block[0].result, labels.size());
    runtime::DominatorTree::Edges edges;
    for (const std::span<Instruction> block : blocks_) {
      edges.emplace_back();
      // Only debug lines can follow the terminator.
      const auto last = std::find_if(block.rbegin(), block.rend(), [](const Instruction& at) {
        return at.opcode != spv::OpLine && at.opcode != spv::OpNoLine && at.opcode != spv::OpExtInst;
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
      if (operand.lanes.empty() || std::ranges::max(operand.lanes) > ones(wanted.width)) return false;
      operand.lanes.resize(wanted.lanes, operand.lanes[0]);
      operand.type = wanted;
    }
    return true;
  }

  NodeId node_of(runtime::Description<Value>& description, const Operand& operand) {
    if (!operand.lanes.empty()) return description.constant(operand.type, operand.lanes.data());
    NodeId& node = nodes_[operand.id];
    if (node == 0) node = description.opaque({operand}, operand.type, module_.is_undefined(operand.id) || phis_.contains(operand.id));
    return node;
  }

  // Returns whether the instruction is an operation.
  bool describe(runtime::Description<Value>& description, Instruction& instruction) {
    const Type type = module_.type(instruction.type);
    const bool is_extended = instruction.opcode == spv::OpExtInst;
    if (type == Type{} || module_.is_decorated(instruction.result) || (is_extended && !module_.is_extended_set(instruction.operands[0]))) return false;
    const auto [first, last] = vocabulary_.readings(is_extended, is_extended ? instruction.operands[1] : instruction.opcode);
    if (first == last) return false;
    std::vector<Operand> operands;
    for (const Id id : std::span(instruction.operands).subspan(is_extended ? 2 : 0)) {
      const std::vector<Wide>* lanes = module_.constant(id);
      operands.push_back({id, module_.type(module_.type_id(id)), lanes != nullptr ? *lanes : std::vector<Wide>()});
    }
    if (first->second.second->is_reversed) std::ranges::reverse(operands);
    if (!align(operands, instruction.opcode == spv::OpSelect)) return false;
    std::vector<Type> types(operands.size());
    std::ranges::transform(operands, types.begin(), &Operand::type);
    const auto reading = std::find_if(first, last, [&](const auto& entry) {
      return vocabulary_.fits(*entry.second.second, {entry.second.first, type, runtime::slice_of(types)});
    });
    if (reading == last) return false;
    std::vector<NodeId> nodes;
    nodes.reserve(operands.size());
    for (const Operand& operand : operands) nodes.push_back(node_of(description, operand));
    nodes_[instruction.result] = description.instruction({{instruction.result, type, {}}, &instruction}, reading->second.first, type, 0, runtime::slice_of(nodes));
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

}  // namespace

std::vector<std::string> optimize(Module& module, const RuleSet& rules, const runtime::Tables& tables,
                                  runtime::Settings settings, PassStatistics& statistics) {
  const Stopwatch watch;
  const Vocabulary vocabulary(module, rules, tables, settings.is_legal);
  settings.is_legal = settings.can_build = [&](const Form& form) { return vocabulary.encoding_for(form) != nullptr; };
  runtime::Pass pass(tables, std::move(settings));
  std::vector<std::span<Instruction>> blocks;
  for (Instruction& instruction : module.code) {
    if (instruction.opcode == spv::OpLabel) {
      blocks.emplace_back(&instruction, 1);
    } else if (instruction.opcode == spv::OpFunctionEnd) {
      Adapter adapter(module, vocabulary, std::exchange(blocks, {}), statistics);
      const runtime::Result result = pass.run(adapter);
      if (!result.looping_rules.empty()) return {result.looping_rules.begin(), result.looping_rules.end()};
    } else if (!blocks.empty()) {
      blocks.back() = {blocks.back().data(), blocks.back().size() + 1};
    }
  }
  statistics.seconds = watch.seconds();
  statistics.fired = counts_by_name(tables, pass.fired());
  return {};
}

}  // namespace surefold::spirv
