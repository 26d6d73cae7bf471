// A pass's tables while they are in memory.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "runtime/tables.hpp"

namespace surefold {

// The fields mirror those of `runtime::Tables`.
struct PassTables {
  PassTables() = default;
  PassTables(PassTables&&) = default;  // a copy would point into the original's `texts`
  PassTables& operator=(PassTables&&) = default;

  // Good for as long as this object stays as it is.
  runtime::Tables view() const;
  const char* keep(std::string text) { return texts.emplace_back(std::move(text)).c_str(); }

  std::string dialect;
  std::string target;
  std::uint32_t phase_count = 0;
  std::uint32_t lower_phase = 0;
  FlagSet either_flags = 0;
  std::vector<const char*> flag_names;
  std::vector<runtime::Feature> features;
  std::vector<runtime::Op> ops;
  std::vector<runtime::Signature> signatures;
  std::vector<Type> types;
  std::vector<runtime::Item> items;
  std::vector<runtime::LiteralLane> literals;
  std::vector<runtime::ConstantItems> constant_items;
  std::vector<runtime::Rule> rules;
  std::vector<runtime::Rewrite> rewrites;
  std::vector<runtime::Position> positions;
  std::vector<runtime::GuardStep> guards;
  std::vector<runtime::Build> builds;
  std::vector<runtime::Call> calls;
  std::vector<runtime::Argument> arguments;
  std::vector<runtime::Routine> routines;
  std::vector<runtime::PackedStep> steps;
  std::vector<std::uint32_t> indices;

  std::deque<std::string> texts;
  std::vector<bool> is_hot;  // by routine: runs so often that it is worth printing as calls
  // Each rule that needs an operation which the host lacks, or which cannot be folded, with that
  // operation.
  std::vector<std::pair<std::string, std::string>> left_out;
};

}  // namespace surefold
