// Syntax trees to a typed rule set, whichever format they were read from.
#pragma once

#include <functional>

#include "lang/definitions.hpp"

namespace surefold {

struct ElaborationInput {
  struct Part {
    const syntax::File* file;  // without `for` blocks
    Layer layer;
    bool gives_rules = true;
    std::vector<const syntax::File*> imports;
  };

  std::string dialect;
  std::vector<std::string> known_dialects;
  std::vector<unsigned> widths;
  bool is_untyped = false;
  std::vector<Part> parts;
  std::function<bool(const std::string& rule_name)> is_wanted;
  bool keeps_syntax = false;
  bool drops_rules_without_instance = false;  // instead of reporting them
};

// Goes on after an error, and leaves out the item that had it.
RuleSet elaborate(const ElaborationInput& input, std::vector<Diagnostic>& errors);

}  // namespace surefold
