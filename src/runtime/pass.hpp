// A pass: generated tables, a host's settings, and what the automaton has learnt so far. Keep one
// for many functions, and one for each thread.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "rewriter.hpp"
#include "write_back.hpp"

namespace surefold::runtime {

struct Result {
  bool has_changed = false;
  // If any, these rules rewrite each other for ever, and the function is left as it was.
  std::vector<std::string_view> looping_rules;
};

class Pass {
 public:
  // `tables` must outlive the pass.
  explicit Pass(const Tables& tables, Settings settings = {})
      : tables_(tables),
        settings_(std::move(settings)),
        automaton_(tables, settings_),
        graph_(automaton_),
        rewriter_(tables, settings_, automaton_, graph_) {}
  Pass(const Pass&) = delete;
  Pass& operator=(const Pass&) = delete;

  template <class Adapter>
  Result run(Adapter& adapter) {
    Result result;
    if constexpr (detail::check_adapter<Adapter>()) {
      std::vector<typename Adapter::Value> values(graph_.size());
      graph_.clear();
      Description<typename Adapter::Value> description(graph_, values);
      adapter.describe(description);
      result = rewrite();
      if (result.has_changed) {
        WriteBack<Adapter>(graph_, adapter, values, settings_.keeps_history).run();
      }
    }
    return result;
  }

  const Tables& tables() const { return tables_; }
  // How often each of the tables' rules has fired, over all runs.
  const std::vector<std::uint64_t>& fired() const { return rewriter_.fired; }

 private:
  Result rewrite() {
    graph_.end_description();
    const std::uint64_t removals = graph_.removals;
    Result result;
    if (rewriter_.run()) {
      result.has_changed = graph_.removals != removals;
      return result;
    }
    for (const std::uint32_t rule : rewriter_.looping_rules()) {
      result.looping_rules.emplace_back(tables_.rules[rule].name);
    }
    return result;
  }

  const Tables& tables_;
  Settings settings_;
  Automaton automaton_;
  Graph graph_;
  Rewriter rewriter_;
};

}  // namespace surefold::runtime
