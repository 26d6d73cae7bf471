// All that the toy compiler writes to use a generated pass.
#pragma once

#include <algorithm>
#include <map>

#include "runtime/pass.hpp"
#include "toy_ir.hpp"
#include "toy_pass.hpp"

namespace toy {

namespace rt = surefold::runtime;

class Adapter {
 public:
  using Value = Ref;

  explicit Adapter(Program& program) : program_(program) {}

  void describe(rt::Description<Ref>& function) {
    constexpr auto kWord = surefold::Type::integer(32);
    std::map<const Instruction*, rt::NodeId> nodes;
    for (auto at = program_.begin(); at != program_.end(); ++at) {
      std::vector<rt::NodeId> operands;
      for (const Ref& operand : at->operands) operands.push_back(nodes.at(&*operand));
      const std::uint32_t op = toy_pass::kTables.find_op(at->opcode);
      if (at->opcode == "number") {
        const surefold::Wide lane = at->number;
        nodes[&*at] = function.constant(kWord, &lane);
      } else if (op != rt::kNone) {
        nodes[&*at] = function.instruction(at, op, kWord, 0, rt::slice_of(operands));
      } else {
        for (const rt::NodeId operand : operands) function.use(operand);
        nodes[&*at] = function.opaque(at, kWord);
      }
    }
  }

  Ref make_constant(surefold::Type, rt::Slice<surefold::Wide> lanes) {
    return program_.insert(program_.begin(), {"number", {}, static_cast<std::uint32_t>(lanes[0])});
  }

  Ref make_instruction(const rt::NewInstruction<Ref>& made) {
    return program_.insert(made.before, {toy_pass::kTables.ops[made.op].name,
                                         {made.operands.begin(), made.operands.end()}});
  }

  static void set_flags(Ref, surefold::FlagSet) {}

  void replace(Ref value, Ref successor) {
    for (Instruction& user : program_)
      std::replace(user.operands.begin(), user.operands.end(), value, successor);
  }

  void erase(Ref value) { program_.erase(value); }

 private:
  Program& program_;
};

}  // namespace toy
