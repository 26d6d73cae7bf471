// Seeded `.sir` text: random programs with control flow.
#pragma once

#include <random>
#include <string>

#include "ir/interpreter.hpp"
#include "lint/parts.hpp"
#include "lint/pattern_writer.hpp"

namespace surefold {

ir::Lanes random_arguments(std::mt19937_64& random, const ir::Function& function);

class ProgramWriter : public PatternWriter {
 public:
  using PatternWriter::PatternWriter;

  // Branches, loops, memory, a call, vectors, and the patterns of the rule set, with random flags.
  std::string random_program(unsigned count);

 private:
  std::string random_literal(Type type);
  void statements(unsigned count, unsigned depth);
  void random_operation();
  void random_pattern();
  void branch(unsigned depth);
  void loop(unsigned depth);
  void label(const std::string& name);

  std::string block_;
};

}  // namespace surefold
