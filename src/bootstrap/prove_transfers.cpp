// Run by the build: proves the shipped transfers once, so that no command has to.
// usage: surefold-prove-transfers HEADER
#include <fmt/core.h>

#include "gen/transfers.hpp"
#include "support/files.hpp"

int main(int count, char** arguments) try {
  if (count != 2) return 2;
  const surefold::Wide receipt = surefold::Transfers().prove_at_usual_widths();
  surefold::write_file(arguments[1],
                       fmt::format("#pragma once\n#include \"runtime/word.hpp\"\n"
                                   "inline constexpr surefold::Wide kTransfersReceipt =\n"
                                   "    surefold::join_halves({:#x}U, {:#x}U);\n",
                                   surefold::high_half(receipt), surefold::low_half(receipt)));
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
