#include "report/trace.hpp"

#include <fmt/core.h>

#include <bit>

#include "report/summary.hpp"
#include "runtime/primitives.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

bool is_defined(const ConcreteLane& lane) { return lane.state == ConcreteLane::State::Defined; }

std::string bit_marks(Wide bits, unsigned width, char one, char zero, char gap) {
  std::string text;
  for (unsigned bit = width; bit-- > 0;) {
    text += (bits >> bit & 1) != 0 ? one : zero;
    if (bit % 8 == 0 && bit != 0) text += gap;
  }
  return text;
}

void add_rows(const TraceNode& node, const std::string& lead, const std::string& below,
              std::vector<TraceRow>& rows) {
  const Type type = node.value.type;
  for (std::size_t i = 0; i < node.value.lanes.size(); ++i) {
    const ConcreteLane& lane = node.value.lanes[i];
    TraceRow& row = rows.emplace_back();
    row.tree = i == 0 ? lead + node.label : below + (node.operands.empty() ? "" : "│");
    row.type = type.is_vector() ? fmt::format("{}[{}]", type_name(type), i) : type_name(type);
    row.hexadecimal = is_defined(lane) ? fmt::format("0x{:0{}x}", lane.bits, (type.width + 3) / 4)
                                       : lane_text(lane);
    if (i == 0) row.note = node.note;
    if (!is_defined(lane)) continue;
    row.decimal = decimal_text(lane.bits, type);
    row.binary = bit_marks(lane.bits, type.width, '1', '0', '_');
  }
  for (const TraceNode& operand : node.operands) {
    const bool is_last = &operand == &node.operands.back();
    add_rows(operand, below + (is_last ? "└ " : "├ "), below + (is_last ? "  " : "│ "), rows);
  }
}

}  // namespace

std::vector<TraceRow> trace_rows(const TraceNode& root, const TraceNode& other_root) {
  std::vector<TraceRow> rows;
  add_rows(root, "", "", rows);
  for (std::size_t i = 0; i < root.value.lanes.size(); ++i) {
    const ConcreteLane& mine = root.value.lanes[i];
    const ConcreteLane& theirs = other_root.value.lanes[i];
    if (!is_defined(mine) || !is_defined(theirs) || mine.bits == theirs.bits) continue;
    rows[i].marks = bit_marks(mine.bits ^ theirs.bits, root.value.type.width, '^', ' ', ' ');
  }
  return rows;
}

std::string decimal_text(Wide bits, Type type) {
  if (type.kind == TypeKind::Float) {
    const auto as = [&](unsigned width) {
      return evaluate<Wide>(Primitive::FConvert, width, type.width, bits);
    };
    return type.width == 64
               ? fmt::format("{}", std::bit_cast<double>(low_half(as(64))))
               : fmt::format("{}", std::bit_cast<float>(static_cast<std::uint32_t>(as(32))));
  }
  if (type.width == 1) return bits != 0 ? "true" : "false";
  return sign_of(bits, type.width) ? fmt::format("-{}", -bits & ones(type.width))
                                   : fmt::format("{}", bits);
}

}  // namespace surefold
