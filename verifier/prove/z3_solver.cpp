#include "prove/z3_solver.hpp"

#include <z3++.h>

#include <algorithm>

#include "prove/smtlib.hpp"

namespace surefold {
namespace {

Wide read_input(const z3::model& model, TermId input, unsigned width) {
  const z3::expr bits =
      z3::zext(model.ctx().bv_const(smtlib_name(input).c_str(), width), kMaxWidth);
  const auto half = [&](unsigned low) {
    return model.eval(bits.extract(low + 63, low), true).get_numeral_uint64();
  };
  return join_halves(half(64), half(0));
}

}  // namespace

Decision solve_with_z3(const TermArena& arena, TermId claim, const Deadline& deadline) {
  if (deadline.passed()) return {};
  thread_local z3::context context;
  z3::solver solver(context, smtlib_logic(arena, claim));
  solver.add(context.parse_string(to_smtlib(arena, claim).c_str()));
  solver.set("timeout",
             static_cast<unsigned>(std::clamp(deadline.seconds_left() * 1000, 1.0, 4e9)));
  const z3::check_result result = solver.check();
  if (result != z3::sat) return {result == z3::unsat ? Answer::Impossible : Answer::Unknown};
  Decision decision{Answer::Possible};
  const z3::model model = solver.get_model();
  for (const TermId input : arena.inputs()) {
    decision.model.push_back(read_input(model, input, arena.width(input)));
  }
  return decision;
}

}  // namespace surefold
