// The scalar integer arithmetic of a foreign program as `.sir` text, for counting its expressions.
// Blocks are run together, each other value is loaded, and each other use is a store.
#pragma once

#include <map>
#include <set>

#include "ruleset/rule_set.hpp"

namespace surefold {

class Sketch {
 public:
  struct Operand {
    Type type;
    std::string name;  // the host's; empty for a constant
    Wide constant = 0;
  };

  explicit Sketch(const RuleSet& rules) : rules_(rules) {}

  // Returns false, and adds nothing, if the dialect has no such operation at these types.
  bool add(const std::string& name, std::string_view operation, Type result,
           std::vector<Operand> operands);
  void note_other_use(const std::string& name) { used_elsewhere_.insert(name); }
  void end_function();

  const std::string& text() const { return text_; }

 private:
  // With the width, since the reader checks no types and may meet one name at two.
  using Key = std::pair<std::string, unsigned>;
  struct Known {
    std::string name;
    bool is_operation;
  };

  const std::string& define(const Key& key, bool is_operation);

  const RuleSet& rules_;
  std::string text_;
  std::string body_;
  std::map<Key, Known> values_;
  std::set<std::string> used_elsewhere_;
  std::size_t count_ = 0;
};

// Of LLVM IR as text.
std::string sketch_llvm(const RuleSet& rules, const SourceFile& source);

}  // namespace surefold
