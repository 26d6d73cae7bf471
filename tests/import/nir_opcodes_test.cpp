// The `nir` dialect against Mesa's own signatures and constant evaluator.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <map>
#include <nlohmann/json.hpp>

#include "import/corpus.hpp"
#include "import/load.hpp"
#include "ruleset/instances.hpp"
#include "ruleset/lanes.hpp"
#include "support/files.hpp"

namespace surefold {
namespace {

using nlohmann::json;

Value constant(TermArena& arena, const json& lanes, unsigned width) {
  Value value{Type::integer(width).with_lanes(lanes.size()), {}};
  for (const json& lane : lanes) {
    value.lanes.push_back(
        {arena.constant(width, std::stoull(lane.get<std::string>(), nullptr, 16))});
  }
  return value;
}

enum class Agreement { Same, Open, Differs };

bool are_nans(TermArena& arena, TermId a, TermId b) {
  return arena.both(is_nan(arena, a), is_nan(arena, b)) == kTrue;
}

// Where Mesa's evaluator works in `float` whatever the size: it overflows to NaN on the way from
// 64 bits to 16, takes 16-bit denormals for normal, and rounds a formula's steps to 32 bits.
bool is_off_by_precision(const json& row) {
  const std::string name = row["op"];
  if (row["bit_size"] == 64) {
    const std::uint64_t exponent =
        std::stoull(row["args"][0][0].get<std::string>(), nullptr, 16) >> 52 & 0x7ff;
    return name == "fmod" || name == "frem" || (name.starts_with("f2f16") && exponent > 1023 + 127);
  }
  return row["bit_size"] == 16 &&
         (name == "fisnormal" || name == "frsq" || name == "fmod" || name == "frem" ||
          name == "flrp" || name.starts_with("fdot") || name.starts_with("fdph"));
}

Agreement compare(const RuleSet& rules, const json& row) {
  TermArena arena;
  Semantics semantics(rules, arena, Choices::Body);
  std::vector<Value> operands;
  std::vector<Type> types;
  for (std::size_t i = 0; i < row["args"].size(); ++i) {
    types.push_back(
        operands.emplace_back(constant(arena, row["args"][i], row["arg_bits"][i])).type);
  }
  const std::string name = row["op"];
  Value wanted = constant(arena, row["result"], row["result_bits"]);
  if (name.ends_with("_replicated")) wanted = {wanted.type.element(), {wanted.lanes[0]}};
  const std::optional<OpId> operation = rules.find_operation(name);
  if (!operation || !admits(rules, *operation, types, wanted.type)) return Agreement::Differs;

  const Outcome outcome =
      semantics.apply(*operation, operands, wanted.type, semantics.flag_term(0));
  const Value given = semantics.choose(outcome);
  if (outcome.undefined != kFalse) return Agreement::Open;
  for (std::size_t i = 0; i < wanted.lanes.size(); ++i) {
    const Lane& lane = given.lanes[i];
    if (lane.arbitrary != kFalse || !arena.constant_value(lane.bits)) return Agreement::Open;
    const TermId bits = wanted.lanes[i].bits;
    const auto is_wanted = [&](const Freedom& freedom) {
      return freedom.condition == kTrue && freedom.alternative == bits;
    };
    if (lane.bits == bits || (lane.is_computed == kTrue && are_nans(arena, lane.bits, bits)))
      continue;
    const bool moves_nan = (name == "fneg" || name == "fabs" || name.starts_with("pack_half")) &&
                           std::ranges::any_of(operands, [&](const Value& operand) {
                             return std::ranges::any_of(operand.lanes, [&](const Lane& part) {
                               return is_nan(arena, part.bits) == kTrue;
                             });
                           });
    const bool is_excused =
        moves_nan || is_off_by_precision(row) || std::ranges::any_of(outcome.freedoms, is_wanted);
    return is_excused ? Agreement::Open : Agreement::Differs;
  }
  return Agreement::Same;
}

TEST(NirOpcodes, AgreeWithMesasEvaluator) {
  if (!has_corpus()) GTEST_SKIP();
  const RuleSet rules = load_dialect({.dialect = "nir"});
  const std::string command = "gzip -dc '" + corpus_path("mesa/opcode_vectors.jsonl.gz") + "'";
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> rows(popen(command.c_str(), "r"), pclose);
  std::map<std::string, std::map<Agreement, unsigned>> counts;
  for (std::array<char, 4096> line = {};
       std::fgets(line.data(), line.size(), rows.get()) != nullptr;) {
    const json row = json::parse(line.data());
    const Agreement agreement = compare(rules, row);
    if (++counts[row["op"]][agreement] <= 2) {
      EXPECT_NE(agreement, Agreement::Differs) << line.data();
    }
  }
  EXPECT_EQ(counts.size(), 282);
  for (auto& [name, count] : counts) EXPECT_GT(count[Agreement::Same], 0) << name;
}

TEST(NirOpcodes, CommuteWhereMesasDo) {
  if (!has_corpus()) GTEST_SKIP();
  const RuleSet rules = load_dialect({.dialect = "nir"});
  const json table = json::parse(read_file(corpus_path("mesa/nir_opcodes.json")));
  for (const json& opcode : table["opcodes"]) {
    const std::optional<OpId> id = rules.find_operation(opcode["name"].get<std::string>());
    if (!id) continue;
    EXPECT_EQ(rules.operations[*id].body.inputs.size(), opcode["input_types"].size()) << opcode;
    EXPECT_EQ(rules.operations[*id].is_commutative,
              opcode["algebraic_properties"].dump().find("2src_commutative") != std::string::npos)
        << opcode;
  }
}

}  // namespace
}  // namespace surefold
