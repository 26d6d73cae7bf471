#pragma once

#include <algorithm>
#include <map>
#include <spirv/unified1/spirv.hpp>

#include "hosts/spirv/spirv_module.hpp"
#include "hosts/spirv/spirv_operations.hpp"
#include "ruleset/rule_set.hpp"
#include "runtime/settings.hpp"

namespace surefold::spirv {

using runtime::Form;
using runtime::kNone;

// The forms of instruction that this module may hold.
class Vocabulary {
 public:
  Vocabulary(const Module& module, const RuleSet& rules, const runtime::Tables& tables,
             std::function<bool(const Form&)> is_legal)
      : module_(module), rules_(rules), tables_(tables), is_legal_(std::move(is_legal)) {
    for (const Encoding& encoding : encodings()) {
      const std::uint32_t op = tables.find_op(encoding.name);
      // Vulkan leaves a remainder of negative numbers undefined, which the dialect does not.
      const bool is_remainder = encoding.set == Set::Core &&
                                (encoding.code == spv::OpSRem || encoding.code == spv::OpSMod);
      if (op == kNone || encoding.set == (module.is_shader() ? Set::OpenCl : Set::Glsl) ||
          (is_remainder && module.is_shader()))
        continue;
      by_op_.emplace(op, &encoding);
      by_code_.emplace(std::pair(encoding.set >= Set::Glsl, encoding.code),
                       std::pair(op, &encoding));
    }
  }

  const Encoding* encoding_for(const Form& form) const {
    const auto [first, last] = by_op_.equal_range(form.op);
    const auto found =
        std::find_if(first, last, [&](const auto& entry) { return fits(*entry.second, form); });
    return found == last ? nullptr : found->second;
  }

  auto readings(bool is_extended, std::uint32_t code) const {
    return by_code_.equal_range({is_extended, code});
  }

  bool fits(const Encoding& encoding, Form form) const {
    const Type last = form.operands[form.operands.size - 1];
    const bool gives_bool = form.result.width == 1;
    if (!has(form.result) ||
        !std::all_of(form.operands.begin(), form.operands.end(),
                     [&](Type type) { return has(type); }) ||
        (encoding.set == Set::Logical) != (last.width == 1) || last.lanes != form.result.lanes) {
      return false;
    }
    const bool has_right_width = encoding.typing == Typing::Widen ? form.result.width > last.width
                                 : encoding.typing == Typing::Narrow
                                     ? form.result.width < last.width && !gives_bool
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
           (type.width == 1 || type.width == 32 ||
            (type.width == 8 && module_.has_capability(spv::CapabilityInt8)) ||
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

}  // namespace surefold::spirv
