// Running passes on text, and holding their output against their input.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "gen/pass_tables.hpp"
#include "ir/interpreter.hpp"
#include "runtime/settings.hpp"

namespace surefold {

const RuleSet& shipped_rules(const std::string& dialect);
ir::Module read_text(const std::string& text, const RuleSet& rules);
// Fails the test unless every rule is proved.
PassTables prove_and_generate(const RuleSet& rules);

// Whether `after` is one of the values that `before` stands for.
bool refines(const ir::Lanes& before, const ir::Lanes& after, Type type);

struct Optimized {
  std::string text;
  std::map<std::string, std::uint64_t> fired;
  std::vector<std::string> looping;
};

enum class Checks { None, Interpret, InterpretAndValidate };

// Fails the test if the output is malformed, or if a check finds that it does not refine the input.
Optimized optimize(const std::string& text, const RuleSet& rules, const runtime::Tables& tables,
                   const runtime::Settings& settings = {},
                   Checks checks = Checks::InterpretAndValidate);

}  // namespace surefold
