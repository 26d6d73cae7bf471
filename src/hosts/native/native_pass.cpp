#include "hosts/native/native_pass.hpp"

#include <algorithm>
#include <numeric>

#include "hosts/statistics.hpp"
#include "ir/phis.hpp"
#include "runtime/pass.hpp"

namespace surefold {

using ir::Kind;
using ir::ValueId;
using runtime::kNone;
using runtime::NodeId;

// Edits are noted as they come, and `finish` applies them in one scan.
class NativePass::Adapter {
 public:
  using Value = ValueId;

  Adapter(const NativePass& pass, ir::Function& function)
      : pass_(pass), function_(function), old_size_(function.values.size()) {}

  void describe(runtime::Description<ValueId>& description) {
    nodes_.resize(old_size_);
    for (ValueId id = 0; id < function_.parameter_count; ++id) {
      nodes_[id] = description.opaque(id, function_.values[id].type);
    }
    for (const ValueId id : function_.constants) {
      nodes_[id] = description.constant(function_.values[id].type, function_.lanes(id).data());
    }
    const runtime::DominatorTree tree = function_.dominator_tree();
    for (const ir::BlockId block : tree.preorder()) {
      description.block(tree.depth(block));
      for (const ValueId id : function_.blocks[block].code) describe(description, id);
    }
    for (const ValueId phi : phis_) {
      for (const ValueId operand : function_.operands(phi)) description.use(nodes_[operand]);
    }
  }

  ValueId make_constant(Type type, runtime::Slice<Wide> lanes) {
    return function_.add_constant(type, {lanes.data, lanes.size});
  }

  ValueId make_instruction(const runtime::NewInstruction<ValueId>& made) {
    const ValueId id =
        function_.add({Kind::Operation, made.type, pass_.rule_ops_[made.op], made.flags},
                      {made.operands.data, made.operands.size});
    insertions_.emplace_back(made.before, id);
    return id;
  }

  void set_flags(ValueId id, FlagSet flags) { function_.values[id].flags = flags; }
  void replace(ValueId id, ValueId successor) { replacements_.emplace_back(id, successor); }
  void erase(ValueId id) { erasures_.push_back(id); }

  bool has_phis() const { return !phis_.empty(); }

  ir::History finish() {
    ir::History history{std::vector<ValueId>(function_.values.size()), {}};
    std::iota(history.successors.begin(), history.successors.end(), 0);
    history.origins = history.successors;
    for (const auto& [before, id] : insertions_) history.origins[id] = before;
    for (const auto& [id, successor] : replacements_) history.successors[id] = successor;
    function_.redirect(history.successors);
    rebuild_blocks();
    return history;
  }

 private:
  [[gnu::always_inline]] void describe(runtime::Description<ValueId>& description, ValueId id) {
    const ir::Instruction& value = function_.values[id];
    const std::span<const ValueId> operands = function_.operands(id);
    if (value.kind == Kind::Operation && pass_.table_ops_[value.index] != kNone) {
      NodeId described[runtime::kMaxOperands];
      // The first three without a branch on the count, which is hard to predict.
      for (std::size_t i = 0; i < 3 && !operands.empty(); ++i)
        described[i] = nodes_[operands[i * (i < operands.size())]];
      for (std::size_t i = 3; i < operands.size(); ++i) described[i] = nodes_[operands[i]];
      nodes_[id] = description.instruction(id, pass_.table_ops_[value.index], value.type,
                                           value.flags, {described, value.count});
      return;
    }
    if (value.kind == Kind::Phi) {
      phis_.push_back(id);
    } else {
      for (const ValueId operand : operands) description.use(nodes_[operand]);
    }
    if (value.type != Type{}) nodes_[id] = description.opaque(id, value.type);
  }

  // The new instructions for one place arrive together.
  void rebuild_blocks() {
    std::vector<std::uint8_t> is_kept(function_.values.size(), 1);
    for (const ValueId id : erasures_) is_kept[id] = 0;
    std::vector<std::uint32_t>& first_insertions = nodes_;
    first_insertions.assign(old_size_, kNone);
    for (std::size_t i = insertions_.size(); i-- > 0;) first_insertions[insertions_[i].first] = i;
    std::vector<ValueId> code(function_.values.size() + 1);
    for (ir::Block& block : function_.blocks) {
      ValueId* end = code.data();
      const auto place = [&](ValueId id) { *std::exchange(end, end + is_kept[id]) = id; };
      for (const ValueId id : block.code) {
        for (std::size_t i = first_insertions[id];
             i < insertions_.size() && insertions_[i].first == id; ++i) {
          place(insertions_[i].second);
        }
        place(id);
      }
      block.code.assign(code.data(), end);
    }
  }

  const NativePass& pass_;
  ir::Function& function_;
  std::size_t old_size_;
  std::vector<NodeId> nodes_;
  std::vector<ValueId> phis_;
  std::vector<std::pair<ValueId, ValueId>> insertions_;
  std::vector<std::pair<ValueId, ValueId>> replacements_;
  std::vector<ValueId> erasures_;
};

NativePass::NativePass(const RuleSet& rules, const runtime::Tables& tables,
                       runtime::Settings settings, RewriteObserver observer)
    : rules_(rules),
      kernels_(rules),
      observer_(std::move(observer)),
      table_ops_(rules.operations.size(), kNone),
      rule_ops_(tables.ops.size, kNone) {
  for (std::uint32_t op = 0; op < tables.ops.size; ++op) {
    const std::optional<OpId> id = rules.find_operation(tables.ops[op].name);
    if (!id || rules.operations[*id].body.inputs.size() > runtime::kMaxOperands) continue;
    table_ops_[*id] = op;
    rule_ops_[op] = *id;
  }
  for (std::uint32_t bit = 0; bit < tables.flag_names.size && bit < rules.flag_names.size();
       ++bit) {
    if (rules.flag_names[bit] != tables.flag_names[bit]) {
      throw InputError("the operations have changed since the pass was generated",
                       "build it again");
    }
  }
  settings.can_build = [this](const runtime::Form& form) { return rule_ops_[form.op] != kNone; };
  if (settings.is_legal) {
    settings.is_legal = [this, is_legal = std::move(settings.is_legal)](runtime::Form form) {
      form.op = rule_ops_[form.op];
      return form.op != kNone && is_legal(form);
    };
  }
  settings.fold = [this](const runtime::Form& form, runtime::Slice<Wide> operands) {
    return fold(form, operands);
  };
  settings.keeps_history = observer_ != nullptr;
  pass_ = std::make_unique<runtime::Pass>(tables, std::move(settings));
}

NativePass::~NativePass() = default;

std::vector<Wide> NativePass::fold(const runtime::Form& form, runtime::Slice<Wide> operands) {
  const OpId op = rule_ops_[form.op];
  if (!ir::is_computable(rules_, op)) return {};
  std::vector<ir::LaneValue> inputs;
  for (const Wide lane : operands) inputs.push_back({lane});
  std::vector<ir::LaneValue> result(form.result.lanes);
  kernels_.get(op, 0, form.result, {form.operands.data, form.operands.size}).run(inputs, result);
  std::vector<Wide> lanes(result.size());
  std::ranges::transform(result, lanes.begin(), &ir::LaneValue::bits);
  return lanes;
}

std::vector<std::string> NativePass::run(ir::Function& function) {
  for (bool has_work = true; has_work;) {
    const ir::Function before = observer_ ? function : ir::Function{};
    Adapter adapter(*this, function);
    const runtime::Result result = pass_->run(adapter);
    if (!result.looping_rules.empty())
      return {result.looping_rules.begin(), result.looping_rules.end()};
    if (result.has_changed) {
      const ir::History history = adapter.finish();
      if (observer_) observer_(before, function, history);
    }
    has_work = adapter.has_phis() && ir::simplify_phis(function);
  }
  return {};
}

std::map<std::string, std::uint64_t> NativePass::fired() const {
  return counts_by_name(pass_->tables(), pass_->fired());
}

}  // namespace surefold
