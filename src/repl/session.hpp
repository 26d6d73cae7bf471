// What the REPL remembers, and what it does with each input.
#pragma once

#include "explain/explain.hpp"

namespace surefold {

class Session {
 public:
  Session(Workbench bench, const SolverOptions& solver, bool speaks_json);

  // A `:command`, a definition, a rule or an expression. Returns what to print. Throws an
  // InputError, and then nothing has changed.
  std::string answer(const std::string& input);
  bool has_ended() const { return has_ended_; }

  // Commands, operations and rules whose names start so.
  std::vector<std::string> completions(const std::string& prefix) const;

 private:
  struct CommandEntry {
    const char* name;
    const char* argument;
    const char* help;
    std::string (Session::*run)(const std::string&);
  };
  static std::span<const CommandEntry> commands();

  // The rule under study.
  struct Study {
    Workbench bench;
    RuleSet rules;
    Explanation explanation;
    std::optional<Inquiry> inquiry;
    std::vector<Model> seen;
    bool has_repairs = false;

    const Rule& rule() const { return rules.rules.back(); }
  };

  std::string help(const std::string&);
  std::string set(const std::string& assignment);
  std::string next(const std::string&);
  std::string assume(const std::string& condition);
  std::string width(const std::string& widths);
  std::string dialect(const std::string& name);
  std::string fix(const std::string& number);
  std::string load(const std::string& path);
  std::string pick(const std::string& name);
  std::string save(const std::string& path);
  std::string superopt(const std::string& expression);
  std::string quit(const std::string&);

  std::string define(const std::string& text);
  std::string evaluate(const std::string& expression);
  std::string study(const Workbench& bench, const std::string& text);
  std::string restudy(Workbench bench);
  std::string show(const Model& model);
  Study& current();
  std::vector<NamedValue> inputs_for(const Rule& rule, const Instance& instance,
                                     std::span<const NamedValue> otherwise) const;

  Workbench bench_;
  SolverOptions solver_;
  bool speaks_json_;
  bool has_ended_ = false;
  std::unique_ptr<Study> study_;
  std::vector<std::string> names_;             // of operations and of the rules in loaded files
  std::map<std::string, std::string> values_;  // as `:set` was given them
  std::vector<std::pair<std::string, std::string>> kept_rules_;  // by name, the latest text
  unsigned unnamed_rules_ = 0;
};

}  // namespace surefold
