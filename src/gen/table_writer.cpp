#include "gen/table_writer.hpp"

#include <algorithm>

namespace surefold {
namespace {

using runtime::Item;
using runtime::kNone;

void extend(runtime::Range& range, std::uint32_t index) {
  if (range.count++ == 0) range.first = index;
}

}  // namespace

runtime::ShortRange shorten(runtime::Range range) {
  if (range.count > 0xff || range.first > 0xffffff) {
    throw InputError("a pass takes at most 255 terms in a `when` clause or a condition");
  }
  return {range.first, range.count};
}

TableWriter::TableWriter(PassTables& tables)
    : indices(tables.indices),
      positions(tables.positions),
      guards(tables.guards),
      builds(tables.builds),
      tables_(tables),
      steps_(tables.steps),
      types_(tables.types),
      literals_(tables.literals),
      arguments_(tables.arguments),
      calls_(tables.calls) {
  item({false, 0, Item::Kind::Any, {}});
}

std::uint32_t TableWriter::routine(const Program& program, bool is_hot) {
  if (program.steps.size() > 0xffff)
    throw InputError("a condition or a constant is too large for a pass");
  std::vector<runtime::PackedStep> steps;
  steps.reserve(program.steps.size());
  for (Step step : program.steps) {
    if (step.primitive == Primitive::Constant) {
      const std::uint32_t place = literals_.add({{step.a, step.b}}).first;
      step.a = place & 0xffff;
      step.b = place >> 16;
    }
    steps.push_back({step.primitive, step.width, step.operand_width,
                     static_cast<std::uint16_t>(step.a), static_cast<std::uint16_t>(step.b),
                     static_cast<std::uint16_t>(step.c)});
  }
  const runtime::Routine made{steps_.add(steps), shorten(indices.add(program.results)),
                              program.widest > 64, nullptr};
  const auto [entry, is_new] = routines_.try_emplace(
      {made.steps.first, std::uint32_t{made.results.first}}, tables_.routines.size());
  if (is_new) {
    tables_.routines.push_back(made);
    tables_.is_hot.push_back(false);
  }
  if (is_hot && !made.is_wide) tables_.is_hot[entry->second] = true;
  return entry->second;
}

std::uint32_t TableWriter::call(std::uint32_t routine,
                                const std::vector<runtime::Argument>& arguments, Type result) {
  return calls_.add({{routine, arguments_.add(arguments), result}}).first;
}

std::uint32_t TableWriter::signature(OpId op, Type result, const std::vector<Type>& operands) {
  const auto [entry, is_new] =
      signatures_.try_emplace({op, result, operands}, tables_.signatures.size());
  if (is_new) {
    tables_.signatures.push_back(
        {static_cast<std::uint16_t>(op), result, types_.add(operands), {}, kNone, kNone, kNone, 0});
  }
  return entry->second;
}

std::uint32_t TableWriter::item(ItemKey key) {
  return items_.try_emplace(std::move(key), items_.size()).first->second;
}

std::uint32_t TableWriter::constant_item(Type element, std::uint32_t test) {
  elements_[element.key()] = element;
  return item({false, element.key(), Item::Kind::Constant, {test}});
}

std::uint32_t TableWriter::literal_item(Type element, std::vector<Wide> lanes) {
  elements_[element.key()] = element;
  if (std::ranges::all_of(lanes, [&](Wide lane) { return lane == lanes[0]; })) lanes.resize(1);
  return item({false, element.key(), Item::Kind::Literal, std::move(lanes)});
}

std::uint32_t TableWriter::instruction_item(std::uint32_t signature,
                                            const std::vector<std::uint32_t>& operands) {
  return item({true, signature, Item::Kind::Instruction, {operands.begin(), operands.end()}});
}

void TableWriter::write_item(const ItemKey& key, const std::vector<std::uint32_t>& numbers) {
  const auto& [is_instruction, group, kind, parts] = key;
  const auto index = static_cast<std::uint32_t>(tables_.items.size());
  Item& written =
      tables_.items.emplace_back(Item{kind, static_cast<std::uint8_t>(parts.size()), 0, 0});
  if (kind == Item::Kind::Any) return;
  if (is_instruction) {
    std::vector<std::uint32_t> operands;
    for (const Wide operand : parts) operands.push_back(numbers[low_half(operand)]);
    written.op = tables_.signatures[group].op;
    written.index = indices.add(operands).first;
    extend(tables_.signatures[group].items, index);
    return;
  }
  std::vector<runtime::ConstantItems>& groups = tables_.constant_items;
  if (groups.empty() || groups.back().element.key() != group) {
    groups.push_back({elements_.at(group), {}, {}});
  }
  if (kind == Item::Kind::Constant) {
    written.index = static_cast<std::uint32_t>(parts[0]);
    extend(groups.back().tests, index);
    return;
  }
  std::vector<runtime::LiteralLane> lanes;
  for (const Wide lane : parts) lanes.push_back({low_half(lane), high_half(lane)});
  written.index = literals_.add(lanes).first;
  extend(groups.back().literals, index);
}

void TableWriter::finish() {
  std::vector<std::uint32_t> numbers(items_.size());
  std::uint32_t next = 0;
  for (const auto& entry : items_) numbers[entry.second] = next++;
  for (const auto& entry : items_) write_item(entry.first, numbers);
  for (runtime::Rewrite& rewrite : tables_.rewrites) rewrite.item = numbers[rewrite.item];
  std::ranges::stable_sort(tables_.rewrites, {}, &runtime::Rewrite::item);

  std::vector<std::vector<std::uint32_t>> by_op(tables_.ops.size());
  for (const auto& [key, index] : signatures_) by_op[std::get<0>(key)].push_back(index);
  for (std::size_t op = 0; op < by_op.size(); ++op)
    tables_.ops[op].signatures = indices.add(by_op[op]);
}

}  // namespace surefold
