#include "prove/z3_solver.hpp"

#include <z3++.h>

#include <future>
#include <thread>

#include "prove/smtlib.hpp"

namespace surefold {
namespace {

constexpr std::chrono::milliseconds kTimeBetweenLooks{5};

Wide read_input(const z3::model& model, TermId input, unsigned width) {
  const z3::expr bits =
      z3::zext(model.ctx().bv_const(smtlib_name(input).c_str(), width), kMaxWidth);
  const auto half = [&](unsigned low) {
    return model.eval(bits.extract(low + 63, low), true).get_numeral_uint64();
  };
  return join_halves(half(64), half(0));
}

z3::context& thread_context() {
  thread_local z3::context context;
  return context;
}

Answer check(z3::solver& solver, const Deadline& deadline) {
  if (deadline.passed()) return Answer::Unknown;
  // Z3 would take Ctrl-C for itself, and its own time-out does not see an interruption.
  solver.set("ctrl_c", false);
  std::promise<void> done;
  const std::jthread watch([&, is_done = done.get_future()] {
    while (is_done.wait_for(kTimeBetweenLooks) != std::future_status::ready) {
      if (deadline.passed()) Z3_solver_interrupt(solver.ctx(), solver);
    }
  });
  const Z3_lbool result = Z3_solver_check(solver.ctx(), solver);
  done.set_value();
  if (result == Z3_L_UNDEF) return Answer::Unknown;
  return result == Z3_L_TRUE ? Answer::Possible : Answer::Impossible;
}

}  // namespace

Answer solve_script_with_z3(const std::string& script, const Deadline& deadline) {
  z3::context& context = thread_context();
  // Multiplied out, most identities are true as they stand, which spares setting up a solver.
  z3::params sums_of_products(context);
  sums_of_products.set("som", true);
  const z3::expr claim =
      z3::mk_and(context.parse_string(script.c_str())).simplify(sums_of_products);
  if (claim.is_false()) return Answer::Impossible;
  z3::solver solver(context, z3::solver::simple());
  solver.add(claim);
  return check(solver, deadline);
}

Decision solve_with_z3(const TermArena& arena, TermId claim, const Deadline& deadline) {
  z3::solver solver(thread_context(), smtlib_logic(arena, claim));
  solver.add(solver.ctx().parse_string(to_smtlib(arena, claim).c_str()));
  Decision decision{check(solver, deadline)};
  if (decision.answer != Answer::Possible) return decision;
  const z3::model model = solver.get_model();
  for (const TermId input : arena.inputs()) {
    decision.model.push_back(read_input(model, input, arena.width(input)));
  }
  return decision;
}

}  // namespace surefold
