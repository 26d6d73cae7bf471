#include "hosts/llvm/llvm_adapter.hpp"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/NoFolder.h>
#include <llvm/Transforms/Utils/Local.h>

#include <array>

#include "hosts/llvm/llvm_operations.hpp"
#include "hosts/llvm/llvm_values.hpp"
#include "runtime/pass.hpp"

namespace surefold::llvm_host {
namespace {

using runtime::kNone;
using runtime::NodeId;

// The table of operations, indexed both ways.
class Vocabulary {
 public:
  Vocabulary() {
    for (const LlvmOperation& operation : kOperations) {
      const std::uint32_t op = llvm_pass::kTables.find_op(operation.name);
      by_op_[op] = &operation;
      by_code_[key_of(operation.syntax, operation.code)] = op;
    }
  }

  const LlvmOperation* operator[](std::uint32_t op) const { return by_op_[op]; }
  std::uint32_t find(Syntax syntax, unsigned code) const {
    const auto found = by_code_.find(key_of(syntax, code));
    return found == by_code_.end() ? kNone : found->second;
  }

 private:
  static unsigned key_of(Syntax syntax, unsigned code) {
    return code * 8 + static_cast<unsigned>(syntax);
  }

  std::array<const LlvmOperation*, llvm_pass::kTables.ops.size> by_op_ = {};
  llvm::DenseMap<unsigned, std::uint32_t> by_code_;
};

// An instruction as an operation of the dialect.
struct Reading {
  std::uint32_t op = kNone;
  llvm::SmallVector<llvm::Value*, 3> operands;
  llvm::Value* also_read = nullptr;  // a use that the operation does not show
};

class Adapter {
 public:
  using Value = llvm::Value*;

  Adapter(const Vocabulary& vocabulary, llvm::Function& function, const llvm::DominatorTree* tree)
      : vocabulary_(vocabulary), function_(function), tree_(tree) {}

  void describe(runtime::Description<Value>& description) {
    const auto describe_block = [&](llvm::BasicBlock& block, unsigned depth) {
      description.block(depth);
      for (llvm::Instruction& instruction : block) describe(description, instruction);
    };

    if (tree_ == nullptr) {
      describe_block(function_.getEntryBlock(), 0);
    } else {
      for (const llvm::DomTreeNode* node : llvm::depth_first(tree_->getRootNode())) {
        describe_block(*node->getBlock(), node->getLevel());
      }
    }
    // Whatever other uses there are, in phis and unreachable blocks too, are outside the pass's
    // view.
    for (const Entry& entry : entries_) {
      const llvm::Value* value = entry.value;
      if (llvm::isa<llvm::Constant>(value)) continue;
      // Two are enough to tell one use from several.
      for (unsigned more = 1; more <= 2 && value->hasNUsesOrMore(entry.uses + more); ++more)
        description.use(entry.node);
    }
  }

  Value make_constant(Type type, runtime::Slice<Wide> lanes) {
    return llvm_constant(function_.getContext(), type, lanes);
  }

  Value make_instruction(const runtime::NewInstruction<Value>& made) {
    // The builder takes the debug location from its place.
    llvm::IRBuilder<llvm::NoFolder> builder(llvm::cast<llvm::Instruction>(made.before));
    llvm::Value* value =
        build(builder, *vocabulary_[made.op], llvm_type(function_.getContext(), made.type),
              {made.operands.begin(), made.operands.end()});

    write_flags(*llvm::cast<llvm::Instruction>(value), made.flags);
    return value;
  }

  static void set_flags(Value value, FlagSet flags) {
    write_flags(*llvm::cast<llvm::Instruction>(value), flags);
  }
  static void replace(Value value, Value successor) { value->replaceAllUsesWith(successor); }
  static void erase(Value value) {
    auto* instruction = llvm::cast<llvm::Instruction>(value);
    if (instruction->isUsedByMetadata()) llvm::salvageDebugInfo(*instruction);
    instruction->eraseFromParent();
  }

 private:
  struct Entry {
    llvm::Value* value;
    NodeId node = 0;
    unsigned uses = 0;  // by described instructions
  };

  // Only plain IEEE arithmetic, or that with every fast-math flag, means what the dialect says.
  bool is_plain_float(const llvm::Instruction& instruction) const {
    const llvm::Type* type =
        instruction.getOperand(llvm::isa<llvm::SelectInst>(instruction) ? 1 : 0)
            ->getType()
            ->getScalarType();
    if (!type->isFloatingPointTy()) return true;
    if (function_.hasFnAttribute(llvm::Attribute::StrictFP) ||
        instruction.hasMetadataOtherThanDebugLoc() ||
        function_.getDenormalMode(type->getFltSemantics()) != llvm::DenormalMode::getIEEE()) {
      return false;
    }
    if (!llvm::isa<llvm::FPMathOperator>(instruction)) return true;
    const llvm::FastMathFlags fast = instruction.getFastMathFlags();
    if (llvm::isa<llvm::SelectInst>(instruction)) return fast.none();
    return fast.isFast() || !(fast.allowReassoc() || fast.allowReciprocal() ||
                              fast.allowContract() || fast.approxFunc());
  }

  Reading read_call(llvm::CallInst& call) const {
    const llvm::Intrinsic::ID id = call.getIntrinsicID();
    if (id == llvm::Intrinsic::not_intrinsic || call.hasOperandBundles()) return {};
    const std::uint32_t flagged = vocabulary_.find(Syntax::Flagged, id);
    if (flagged != kNone) return {flagged, {call.getArgOperand(0)}};
    const std::uint32_t rotate = vocabulary_.find(Syntax::Rotate, id);
    if (rotate != kNone && call.getArgOperand(0) == call.getArgOperand(1)) {
      return {rotate, {call.getArgOperand(0), call.getArgOperand(2)}, call.getArgOperand(1)};
    }
    const std::uint32_t op = vocabulary_.find(Syntax::Intrinsic, id);
    return op == kNone ? Reading{} : Reading{op, {call.arg_begin(), call.arg_end()}};
  }

  Reading read(llvm::Instruction& instruction) const {
    if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction)) return read_call(*call);
    if (const auto* compare = llvm::dyn_cast<llvm::CmpInst>(&instruction)) {
      llvm::Value* a = compare->getOperand(0);
      llvm::Value* b = compare->getOperand(1);
      const std::uint32_t op = vocabulary_.find(Syntax::Compare, compare->getPredicate());
      if (op != kNone) return {op, {a, b}};
      return {vocabulary_.find(Syntax::Compare, compare->getSwappedPredicate()), {b, a}};
    }
    const unsigned opcode = instruction.getOpcode();
    const auto* constant = opcode == llvm::Instruction::Xor || opcode == llvm::Instruction::Sub
                               ? llvm::dyn_cast<llvm::Constant>(instruction.getOperand(
                                     opcode == llvm::Instruction::Xor ? 1 : 0))
                               : nullptr;
    if (constant != nullptr && opcode == llvm::Instruction::Xor && constant->isAllOnesValue()) {
      return {vocabulary_.find(Syntax::Not, opcode), {instruction.getOperand(0)}};
    }
    if (constant != nullptr && opcode == llvm::Instruction::Sub && constant->isNullValue() &&
        !instruction.hasNoUnsignedWrap()) {
      return {vocabulary_.find(Syntax::Negate, opcode), {instruction.getOperand(1)}};
    }
    const std::uint32_t op = vocabulary_.find(Syntax::Plain, opcode);
    return op == kNone ? Reading{} : Reading{op, {instruction.op_begin(), instruction.op_end()}};
  }

  static bool may_be_undef(const llvm::Value& value) {
    if (const auto* argument = llvm::dyn_cast<llvm::Argument>(&value))
      return !argument->hasAttribute(llvm::Attribute::NoUndef);
    if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&value))
      return !call->hasRetAttr(llvm::Attribute::NoUndef);
    const auto* load = llvm::dyn_cast<llvm::LoadInst>(&value);
    return load == nullptr || !load->hasMetadata(llvm::LLVMContext::MD_noundef);
  }

  NodeId use(runtime::Description<Value>& description, llvm::Value* value) {
    if (const auto* constant = llvm::dyn_cast<llvm::Constant>(value)) {
      const Type type = type_of(value->getType());
      Wide lanes[kMaxLanes];
      if (read_lanes(*constant, type, lanes)) return description.constant(type, lanes);
    }
    const auto [place, is_new] = places_.try_emplace(value, entries_.size());
    if (is_new)
      entries_.push_back(
          {value, description.opaque(value, type_of(value->getType()), may_be_undef(*value))});
    Entry& entry = entries_[place->second];
    ++entry.uses;
    return entry.node;
  }

  void describe(runtime::Description<Value>& description, llvm::Instruction& instruction) {
    const Type type = type_of(instruction.getType());
    if (type == Type{}) return;
    const Reading reading = read(instruction);
    if (reading.op == kNone || type_of(reading.operands[0]->getType()) == Type{} ||
        !is_plain_float(instruction))
      return;
    llvm::SmallVector<NodeId, 3> operands;
    for (llvm::Value* operand : reading.operands) operands.push_back(use(description, operand));
    if (reading.also_read != nullptr) use(description, reading.also_read);
    places_[&instruction] = entries_.size();
    entries_.push_back({&instruction, description.instruction(&instruction, reading.op, type,
                                                              read_flags(instruction),
                                                              runtime::slice_of(operands))});
  }

  static llvm::Value* build(llvm::IRBuilderBase& builder, const LlvmOperation& operation,
                            llvm::Type* type, llvm::SmallVector<llvm::Value*, 3> operands) {
    const unsigned code = operation.code;
    switch (operation.syntax) {
      case Syntax::Not: return builder.CreateNot(operands[0]);
      case Syntax::Negate: return builder.CreateNeg(operands[0]);
      case Syntax::Compare: {
        auto* compare = llvm::cast<llvm::CmpInst>(builder.CreateCmp(
            static_cast<llvm::CmpInst::Predicate>(code), operands[0], operands[1]));
        if (llvm::isa<llvm::Constant>(operands[0])) compare->swapOperands();
        return compare;
      }
      case Syntax::Plain:
        if (llvm::Instruction::isCast(code))
          return builder.CreateCast(static_cast<llvm::Instruction::CastOps>(code), operands[0],
                                    type);
        if (code == llvm::Instruction::Select)
          return builder.CreateSelect(operands[0], operands[1], operands[2]);
        if (code == llvm::Instruction::Freeze) return builder.CreateFreeze(operands[0]);
        if (llvm::Instruction::isCommutative(code) && llvm::isa<llvm::Constant>(operands[0]))
          std::swap(operands[0], operands[1]);
        return builder.CreateNAryOp(code, operands);
      case Syntax::Flagged: operands.push_back(builder.getFalse()); break;
      case Syntax::Rotate: operands = {operands[0], operands[0], operands[1]}; break;
      case Syntax::Intrinsic: break;
    }
    return builder.CreateIntrinsic(code, {type}, operands);
  }

  const Vocabulary& vocabulary_;
  llvm::Function& function_;
  const llvm::DominatorTree* tree_;
  llvm::SmallVector<Entry, 64> entries_;
  llvm::SmallDenseMap<llvm::Value*, unsigned, 128> places_;
};

runtime::Settings settings_for(const Vocabulary& vocabulary) {
  runtime::Settings settings;
  settings.is_legal = settings.can_build = [&vocabulary](const runtime::Form& form) {
    const LlvmOperation* operation = vocabulary[form.op];
    const bool is_swap = operation != nullptr && operation->syntax == Syntax::Intrinsic &&
                         operation->code == llvm::Intrinsic::bswap;
    return operation != nullptr && (!is_swap || form.result.width % 16 == 0);
  };
  return settings;
}

}  // namespace

bool optimize(llvm::Function& function, const llvm::DominatorTree* tree) {
  static const Vocabulary vocabulary;
  thread_local runtime::Pass pass(llvm_pass::kTables, settings_for(vocabulary));
  Adapter adapter(vocabulary, function, tree);
  const runtime::Result result = pass.run(adapter);
  if (!result.looping_rules.empty()) {
    llvm::errs() << "warning: surefold leaves " << function.getName()
                 << " as it is, since these rules loop:";
    for (const std::string_view rule : result.looping_rules)
      llvm::errs() << ' ' << std::string(rule);
    llvm::errs() << '\n';
  }
  return result.has_changed;
}

}  // namespace surefold::llvm_host
