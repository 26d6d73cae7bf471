#include "gen/transfers.hpp"

#include <gmock/gmock.h>

#include "import/load.hpp"
#include "term/primitive_info.hpp"

namespace surefold {
namespace {

// Asks for both transfers, which proves them.
void use(Transfers& transfers, Primitive primitive, unsigned width) {
  TermArena arena;
  const PrimitiveInfo& about = info(primitive);
  std::vector<KnownBits> operands;
  for (unsigned i = 0; i < about.arity; ++i) {
    const unsigned operand_width = primitive == Primitive::Select && i == 0 ? 1 : width;
    operands.push_back({arena.input(operand_width), arena.input(operand_width)});
  }
  const unsigned result = about.shape == PrimitiveShape::Compare || primitive == Primitive::Trunc
                              ? 1
                          : about.shape == PrimitiveShape::Convert ? 128
                                                                   : width;
  transfers.known(arena, primitive, result, operands);
  transfers.demanded(arena, primitive, arena.input(result), operands);
}

TEST(Transfers, TheShippedOnesHoldAtOddWidths) {
  Transfers transfers;
  for (const PrimitiveInfo& about : all_primitives()) {
    if (about.arity == 0 || is_float(about.primitive)) continue;
    for (const unsigned width : {1, 2, 7}) EXPECT_NO_THROW(use(transfers, about.primitive, width));
  }
}

TEST(Transfers, AWrongOneIsRefusedDespiteAReceiptForOthers) {
  const auto error_from = [](const std::string& definitions) -> std::string {
    Transfers transfers(load_rules_from_text(definitions));
    transfers.accept(Transfers(load_rules_from_text("")).prove_at_usual_widths());
    try {
      use(transfers, Primitive::Add, 8);
    } catch (const InputError& error) {
      return error.what();
    }
    return {};
  };
  EXPECT_THAT(error_from("def zeros.add<T: bits>(az: T, ao: T, bz: T, bo: T): T = az & bz;"
                         "def ones.add<T: bits>(az: T, ao: T, bz: T, bo: T): T = 0;"),
              testing::HasSubstr("known bits of `add` in rules/analysis are wrong"));
  EXPECT_THAT(error_from("def demanded0.add<T: bits>(d: T, az: T, ao: T, bz: T, bo: T): T = d;"),
              testing::HasSubstr("demanded bits of `add` in rules/analysis are wrong"));
}

}  // namespace
}  // namespace surefold
