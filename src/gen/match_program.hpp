// A program over a match: a condition or a constant, with what it reads.
#pragma once

#include <vector>

#include "gen/composition.hpp"
#include "gen/rule_shape.hpp"
#include "gen/table_writer.hpp"

namespace surefold {

// Each object makes one program.
class MatchProgram {
 public:
  MatchProgram(const RuleSet& rules, const Rule& rule, const RuleShape& shape,
               const Instance& instance, Transfers& transfers, TableWriter& writer);

  // True only where all the conditions hold, unless a value that they read is poison.
  Program conditions(const std::vector<ExprId>& parts);

  Program constant(ExprId id);

  // What the program reads, in the order of its inputs.
  const std::vector<runtime::Argument>& arguments() const { return arguments_; }

 private:
  void bind(ExprId id);
  void bind_value(ExprId id);
  TermId predicate(const Expr& expr);
  TermId argument(runtime::Argument read, unsigned width);
  TermId exact_input(runtime::Argument read, unsigned width);
  Program finish(const std::vector<TermId>& roots);

  const Body& body_;
  const Rule& rule_;
  const RuleShape& shape_;
  const Instance& instance_;
  TableWriter& writer_;
  TermArena source_;
  TermArena target_;
  Semantics semantics_;
  BodyEvaluator evaluator_;
  Composition composition_;
  std::vector<bool> is_visited_;
  std::vector<runtime::Argument> arguments_;
};

}  // namespace surefold
