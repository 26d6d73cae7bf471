#include "term/compile.hpp"

#include <algorithm>

namespace surefold {

std::vector<Wide> Program::run(std::span<const Wide> inputs) const {
  std::vector<Wide> registers(steps.size());
  run_steps(steps.data(), steps.size(), inputs.data(), registers.data());
  std::vector<Wide> values;
  values.reserve(results.size());
  for (const std::uint32_t result : results) values.push_back(registers[result]);
  return values;
}

Program compile(const TermArena& arena, std::span<const TermId> roots) {
  const std::vector<TermId> order = arena.reachable(roots);
  const auto register_of = [&](TermId id) {
    return id == kNoTerm
               ? 0
               : static_cast<std::uint32_t>(std::ranges::lower_bound(order, id) - order.begin());
  };
  Program program;
  program.steps.reserve(order.size());
  for (const TermId id : order) {
    const Term term = arena[id];
    const auto [a, b, c] = term.operands;
    program.widest = std::max<unsigned>(program.widest, term.width);
    program.steps.push_back(term.arity == 0 ? Step{term.primitive, term.width, 0, 0,
                                                   low_half(term.value), high_half(term.value)}
                                            : Step{term.primitive, term.width, arena[a].width,
                                                   register_of(c), register_of(a), register_of(b)});
  }
  for (const TermId root : roots) program.results.push_back(register_of(root));
  return program;
}

Wide value_of(const TermArena& arena, TermId term, std::span<const Wide> inputs) {
  return compile(arena, {&term, 1}).run(inputs)[0];
}

}  // namespace surefold
