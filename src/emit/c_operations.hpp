// A C function for each form of operation that a program uses. Its body is the instruction itself
// where the compiler can spell it, and the operation's definition anywhere else.
#pragma once

#include <map>
#include <set>
#include <string>

#include "emit/spellings.hpp"
#include "ir/module.hpp"

namespace surefold {

class COperations {
 public:
  explicit COperations(const RuleSet& rules) : rules_(rules) {}

  // The name of the function that takes the instruction's operands.
  std::string function_for(const ir::Function& function, ir::ValueId id);

  // What must come before the types, and the functions themselves.
  std::string headers() const;
  const std::string& definitions() const { return definitions_; }

 private:
  std::string defined_body(OpId op, Type result, std::span<const Type> operands);
  void define(const std::string& name, const ir::Function& function, ir::ValueId id,
              const Spelling* spelling);

  const RuleSet& rules_;
  Spellings spellings_;
  std::map<std::string, std::string> names_;
  std::set<std::string> includes_;
  std::string definitions_;
  bool needs_floats_ = false;
};

// `name` with each character that C does not allow in an identifier as `_`.
std::string c_identifier(std::string_view name);

}  // namespace surefold
