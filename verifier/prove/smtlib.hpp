// Terms in SMT-LIB: what Z3 is given, and what `--emit-smt` writes.
#pragma once

#include <string>

#include "term/arena.hpp"

namespace surefold {

// A script that asserts `claim`, without the `(check-sat)`.
std::string to_smtlib(const TermArena& arena, TermId claim);
const char* smtlib_logic(const TermArena& arena, TermId claim);

// What a script calls the bits of a term.
std::string smtlib_name(TermId term);
std::string smtlib_number(Wide value, unsigned width);
// The bits of a term that float arithmetic does not make, from those of its operands.
std::string smtlib_definition(const TermArena& arena, const Term& term);

// One assertion under nested `let`s, which keep shared terms shared.
class SmtScript {
 public:
  void declare(const std::string& name, const std::string& sort);
  void declare_bits(TermId term, unsigned width);
  void bind(const std::string& name, const std::string& value);
  void require(const std::string& fact);

  std::string asserting(TermId claim) const;

 private:
  std::string declarations_;
  std::string bindings_;
  std::string facts_;
  std::size_t depth_ = 0;
};

}  // namespace surefold
