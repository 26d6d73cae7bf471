#include "code/sketch.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "ir/literals.hpp"
#include "ruleset/instances.hpp"
#include "support/type_names.hpp"

namespace surefold {

bool Sketch::add(const std::string& name, std::string_view operation, Type result,
                 std::vector<Operand> operands) {
  if (operation == "ixor" && operands.size() == 2 && operands[1].name.empty() &&
      operands[1].constant == ones(result.width)) {
    return add(name, "inot", result, {operands[0]});
  }
  if (operation == "isub" && operands.size() == 2 && operands[0].name.empty() &&
      operands[0].constant == 0) {
    return add(name, "ineg", result, {operands[1]});
  }
  std::vector<Type> types(operands.size());
  std::ranges::transform(operands, types.begin(), &Operand::type);
  const auto is_word = [](Type type) { return type.kind == TypeKind::Int && !type.is_vector(); };
  const std::optional<OpId> id = rules_.find_operation(operation);
  if (!id || !is_word(result) || !std::ranges::all_of(types, is_word) ||
      !admits(rules_, *id, types, result))
    return false;

  std::vector<std::string> texts;
  for (const auto& [type, source, constant] : operands) {
    const Key key{source, type.width};
    if (!source.empty() && !values_.contains(key))
      body_ += fmt::format("  {} = load {} %p\n", define(key, false), type_name(type));
    texts.push_back(source.empty() ? ir::lane_literal(constant, type) + "@" + type_name(type)
                                   : values_[key].name);
  }
  body_ += fmt::format("  {} = {} {} {}\n", define({name, result.width}, true), operation,
                       type_name(result), fmt::join(texts, ", "));
  return true;
}

void Sketch::end_function() {
  for (const auto& [key, value] : values_) {
    if (value.is_operation && used_elsewhere_.contains(key.first))
      body_ += fmt::format("  store %p, {}\n", value.name);
  }
  if (!body_.empty())
    text_ += fmt::format("func @f{}(%p: ptr) {{\nentry:\n{}  ret\n}}\n", count_++, body_);
  body_.clear();
  values_.clear();
  used_elsewhere_.clear();
}

const std::string& Sketch::define(const Key& key, bool is_operation) {
  // A value that was read before its definition, in a later block, was loaded there.
  if (values_.contains(key)) note_other_use(key.first);
  return (values_[key] = {fmt::format("%v{}", count_++), is_operation}).name;
}

}  // namespace surefold
