// How a processor's instructions are written in C, as rules/spellings states it.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/type.hpp"

namespace surefold {

struct Spelling {
  // What a file's spellings share.
  struct Machine {
    std::string macro;   // that the compiler defines where they can be used
    std::string header;  // if they need one
    std::string vector;  // the C type of vector operands and results
  };

  std::string op;
  std::vector<Type> types;  // it applies if the result or an operand has one; none is all
  std::string code;         // statements that set `r` from `$0`, `$1` and so on
  std::string feature;      // for the compiler's `target` attribute
  Machine machine;
};

class Spellings {
 public:
  // The shipped ones.
  Spellings();

  const Spelling* find(std::string_view op, Type result, std::span<const Type> operands) const;

 private:
  std::vector<Spelling> all_;
};

}  // namespace surefold
