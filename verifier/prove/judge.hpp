// The verdict on one instance of a rule.
#pragma once

#include "prove/decide.hpp"
#include "prove/obligation.hpp"

namespace surefold {

struct Judgement {
  Verdict verdict = Verdict::Proved;  // or Approximate, Refuted or Unknown
  std::string reason;                 // if Unknown
  std::vector<Wide> model;            // if Refuted
  Cause cause = Cause::Value;
};

Judgement judge(Obligation& obligation, bool is_approximate, const SolverOptions& options);

}  // namespace surefold
