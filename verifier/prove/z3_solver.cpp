// Z3 can run far past an interruption, and can exhaust memory or crash, so it runs in a worker.
// A request is a line with the logic and the inputs to report, then the script. A reply is the
// answer, then the high and the low half of each of those inputs.
#include "prove/z3_solver.hpp"

#include <fmt/core.h>
#include <z3++.h>

#include <sstream>

#include "prove/smtlib.hpp"
#include "prove/worker.hpp"

namespace surefold {
namespace {

constexpr const char* kReals = "reals";
constexpr int kMostMegabytes = 4096;
constexpr double kSecondsInUsedContext = 0.1;

std::string values_in(const z3::model& model, std::istream& inputs) {
  std::string values;
  std::string name;
  for (unsigned width = 0; inputs >> name >> width;) {
    const z3::expr bits = z3::zext(model.ctx().bv_const(name.c_str(), width), kMaxWidth);
    for (const unsigned low : {64, 0}) {
      values +=
          fmt::format(" {}", model.eval(bits.extract(low + 63, low), true).get_numeral_uint64());
    }
  }
  return values;
}

std::string solve(z3::solver solver, const z3::expr_vector& assertions, std::istream& inputs) {
  solver.set("ctrl_c", true);
  solver.add(assertions);
  const z3::check_result result = solver.check();
  if (result == z3::sat) return "sat" + values_in(solver.get_model(), inputs);
  return result == z3::unsat ? "unsat" : "unknown";
}

// Multiplied out, most identities are true as they stand, which spares setting up a solver.
std::string solve_over_reals(const z3::expr_vector& assertions, std::istream& inputs) {
  z3::context& context = assertions.ctx();
  z3::params sums_of_products(context);
  sums_of_products.set("som", true);
  z3::expr_vector claim(context);
  claim.push_back(z3::mk_and(assertions).simplify(sums_of_products));
  if (claim.back().is_false()) return "unsat";
  return solve(z3::solver(context, z3::solver::simple()), claim, inputs);
}

std::string serve(const std::string& request) {
  z3::set_param("memory_max_size", kMostMegabytes);
  static z3::context context;
  const std::size_t line_end = request.find('\n');
  std::istringstream heading(request.substr(0, line_end));
  std::string logic;
  heading >> logic;
  try {
    const z3::expr_vector assertions = context.parse_string(request.c_str() + line_end);
    return logic == kReals ? solve_over_reals(assertions, heading)
                           : solve(z3::solver(context, logic.c_str()), assertions, heading);
  } catch (const z3::exception& error) {
    // After that Z3 is not to be trusted, so the worker ends.
    if (std::string_view(error.msg()).find("memory") != std::string_view::npos) throw;
    return fmt::format("error {}", error.msg());
  }
}

thread_local Worker worker(serve);

Decision ask_z3(const std::string& request, const Deadline& deadline) {
  std::istringstream reply(worker.ask(request, deadline).value_or("unknown"));
  std::string answer;
  reply >> answer;
  if (answer == "error") throw std::logic_error("Z3 gave an " + reply.str());
  if (answer != "sat") return {answer == "unsat" ? Answer::Impossible : Answer::Unknown};
  Decision decision{Answer::Possible};
  for (std::uint64_t high = 0, low = 0; reply >> high >> low;) {
    decision.model.push_back(join_halves(high, low));
  }
  return decision;
}

}  // namespace

Answer solve_script_with_z3(const std::string& script, const Deadline& deadline) {
  // What a context has seen before can make a nonlinear search endless. A second try in a fresh one
  // keeps the answer from hanging on the order of the rules.
  const std::string request = fmt::format("{}\n{}", kReals, script);
  const Deadline brief(std::min(deadline.seconds_left(), kSecondsInUsedContext));
  const Answer answer = ask_z3(request, brief).answer;
  if (answer != Answer::Unknown || deadline.passed()) return answer;
  worker.stop();
  return ask_z3(request, deadline).answer;
}

Decision solve_with_z3(const TermArena& arena, TermId claim, const Deadline& deadline) {
  std::string heading = smtlib_logic(arena, claim);
  for (const TermId input : arena.inputs()) {
    heading += fmt::format(" {} {}", smtlib_name(input), arena.width(input));
  }
  return ask_z3(fmt::format("{}\n{}", heading, to_smtlib(arena, claim)), deadline);
}

}  // namespace surefold
