// Fills the tables that rules share, so that each routine, signature and item is there once.
#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "gen/pass_tables.hpp"
#include "gen/rows.hpp"
#include "ruleset/rule_set.hpp"
#include "term/compile.hpp"

namespace surefold {

// Throws an InputError if the range does not fit.
runtime::ShortRange shorten(runtime::Range range);

class TableWriter {
 public:
  explicit TableWriter(PassTables& tables);

  std::uint32_t routine(const Program& program, bool is_hot);
  std::uint32_t call(std::uint32_t routine, const std::vector<runtime::Argument>& arguments,
                     Type result);
  std::uint32_t signature(OpId op, Type result, const std::vector<Type>& operands);

  // Items have passing numbers until `finish`.
  std::uint32_t constant_item(Type element, std::uint32_t test);
  std::uint32_t literal_item(Type element, std::vector<Wide> lanes);
  std::uint32_t instruction_item(std::uint32_t signature,
                                 const std::vector<std::uint32_t>& operands);

  // Puts the items and the rewrites in the order that the runtime needs.
  void finish();

  Pool<std::uint32_t> indices;
  Pool<runtime::Position> positions;
  Pool<runtime::GuardStep> guards;
  Pool<runtime::Build> builds;

 private:
  // Whether it is an instruction, its signature or element type, its kind, and what it holds.
  using ItemKey = std::tuple<bool, std::uint32_t, runtime::Item::Kind, std::vector<Wide>>;

  std::uint32_t item(ItemKey key);
  void write_item(const ItemKey& key, const std::vector<std::uint32_t>& numbers);

  PassTables& tables_;
  Pool<runtime::PackedStep> steps_;
  Pool<Type> types_;
  Pool<runtime::LiteralLane> literals_;
  Pool<runtime::Argument> arguments_;
  Pool<runtime::Call> calls_;
  std::map<std::tuple<std::uint32_t, std::uint32_t>, std::uint32_t> routines_;
  std::map<std::tuple<OpId, Type, std::vector<Type>>, std::uint32_t> signatures_;
  std::map<ItemKey, std::uint32_t> items_;
  std::map<std::uint32_t, Type> elements_;
};

}  // namespace surefold
