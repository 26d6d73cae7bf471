#include "prove/bits/sat.hpp"

#include <cadical.hpp>
#include <mutex>

#include "prove/time_limit.hpp"

namespace surefold {
namespace {

constexpr int kSatisfiable = 10;
constexpr int kUnsatisfiable = 20;
constexpr std::size_t kStepsToAddGate = 20;

class StopAtDeadline : public CaDiCaL::Terminator {
 public:
  explicit StopAtDeadline(const Deadline& deadline) : deadline_(deadline) {}
  bool terminate() override { return deadline_.passed(); }

 private:
  const Deadline& deadline_;
};

// CaDiCaL's constructor writes to globals.
std::unique_ptr<CaDiCaL::Solver> make_solver() {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  return std::make_unique<CaDiCaL::Solver>();
}

}  // namespace

SatSearch::SatSearch(const Circuit& circuit, Bit claim)
    : circuit_(circuit), variable_of_(circuit.size()), solver_(make_solver()) {
  solver_->set("quiet", 1);
  solver_->set("profile", 0);
  solver_->set("lucky", 0);
  const std::vector<std::uint32_t> cone = circuit.cone({&claim, 1});
  solver_->reserve(static_cast<int>(cone.size()) + 1);
  int count = variable_of_[0] = 1;
  for (const std::uint32_t node : cone) {
    variable_of_[node] = ++count;
    add_gate(node);
    count_steps(kStepsToAddGate);
  }
  for (const int member : {literal(kOne), 0, literal(claim), 0}) solver_->add(member);
}

SatSearch::~SatSearch() = default;

CircuitDecision SatSearch::decide(int conflicts, const Deadline& deadline) {
  StopAtDeadline stop(deadline);
  solver_->connect_terminator(&stop);
  solver_->limit("conflicts", conflicts);
  const int status = solver_->solve();
  solver_->disconnect_terminator();
  if (status != kSatisfiable) {
    return {status == kUnsatisfiable ? Answer::Impossible : Answer::Unknown};
  }
  CircuitDecision decision{Answer::Possible, std::vector<bool>(circuit_.size())};
  for (std::uint32_t node = 1; node < variable_of_.size(); ++node) {
    decision.values[node] = variable_of_[node] != 0 && solver_->val(variable_of_[node]) > 0;
  }
  return decision;
}

int SatSearch::literal(Bit bit) const {
  return is_negated(bit) ? -variable_of_[node_of(bit)] : variable_of_[node_of(bit)];
}

void SatSearch::add_gate(std::uint32_t node) {
  const Gate& gate = circuit_[node];
  const int out = variable_of_[node];
  const int a = literal(gate.in[0]);
  const int b = literal(gate.in[1]);
  const int c = literal(gate.in[2]);
  const auto add = [&](std::initializer_list<std::initializer_list<int>> clauses) {
    for (const auto& clause : clauses) {
      for (const int member : clause) solver_->add(member);
      solver_->add(0);
    }
  };
  switch (gate.kind) {
    case GateKind::Variable: return;
    case GateKind::And: return add({{-out, a}, {-out, b}, {out, -a, -b}});
    case GateKind::Xor: return add({{-out, a, b}, {-out, -a, -b}, {out, -a, b}, {out, a, -b}});
    case GateKind::Ite:
      return add(
          {{-out, -a, b}, {-out, a, c}, {out, -a, -b}, {out, a, -c}, {-out, b, c}, {out, -b, -c}});
    case GateKind::Majority:
      return add(
          {{-out, a, b}, {-out, a, c}, {-out, b, c}, {out, -a, -b}, {out, -a, -c}, {out, -b, -c}});
  }
}

}  // namespace surefold
