#include "prove/shrink.hpp"

#include <utility>

#include "term/compile.hpp"

namespace surefold {

void shrink_model(const TermArena& arena, TermId claim, std::vector<Wide>& model,
                  const Deadline& deadline) {
  const Program program = compile(arena, {&claim, 1});
  const auto try_value = [&](std::size_t input, Wide value) {
    if (deadline.passed()) return false;
    const Wide before = std::exchange(model[input], value);
    if (program.run(model)[0] != 0) return true;
    model[input] = before;
    return false;
  };
  // A second round catches inputs that only the first round's changes set free.
  for (int round = 0; round < 2; ++round) {
    for (std::size_t i = 0; i < model.size(); ++i) {
      const unsigned width = arena.width(arena.inputs()[i]);
      if (try_value(i, 0) || try_value(i, 1)) continue;
      for (unsigned bit = width; bit-- > 0;) {
        if ((model[i] >> bit & 1) != 0) try_value(i, model[i] ^ Wide{1} << bit);
      }
    }
  }
}

}  // namespace surefold
