// A host whose operands have swizzles, and whose values are their own text. The package test
// compiles it against a pass that it generates.
#include <cstdio>
#include <string>

#include "pass.hpp"
#include "runtime/pass.hpp"

using namespace surefold;
using namespace surefold::runtime;

struct Adapter {
  using Value = std::string;

  void describe(Description<Value>& function) {
    const NodeId vector = function.opaque("v", Type::integer(32).with_lanes(4));
    const auto pick = [&](std::vector<Wide> lanes) {
      return function.swizzle(vector, slice_of(lanes));
    };
    const auto apply = [&](const char* text, const char* op, unsigned lanes,
                           std::vector<NodeId> operands) {
      return function.instruction(text, surefold_pass::kTables.find_op(op),
                                  Type::integer(32).with_lanes(lanes), 0, slice_of(operands));
    };
    const auto output = [&](const char* text, const char* op, unsigned lanes,
                            std::vector<NodeId> operands) {
      outputs.emplace_back(text);
      function.use(apply(text, op, lanes, std::move(operands)));
    };
    const Wide zeros[2] = {};
    output("isub(v.10, v.10)", "isub", 2, {pick({1, 0}), pick({1, 0})});
    output("isub(v.10, v.01)", "isub", 2, {pick({1, 0}), pick({0, 1})});
    output("isub(0, v.23)", "isub", 2,
           {function.constant(Type::integer(32).with_lanes(2), zeros), pick({2, 3})});
    output("inot(iand(v.01, v.23))", "inot", 2,
           {apply("", "iand", 2, {pick({0, 1}), pick({2, 3})})});
    output("inot(iand(v.0, v.1))", "inot", 1, {apply("", "iand", 1, {pick({0}), pick({1})})});
  }

  static Value make_constant(Type, Slice<Wide> lanes) { return std::to_string(low_half(lanes[0])); }
  static Value make_swizzle(Value vector, Slice<Wide> lanes) {
    vector += '.';
    for (const Wide lane : lanes) vector += std::to_string(low_half(lane));
    return vector;
  }
  static Value make_instruction(const NewInstruction<Value>& made) {
    const Value rest = made.operands.size > 1 ? ", " + made.operands[1] : "";
    return surefold_pass::kTables.ops[made.op].name + ('(' + made.operands[0] + rest + ')');
  }
  static void set_flags(const Value&, FlagSet) {}
  void replace(const Value& value, const Value& successor) {
    std::replace(outputs.begin(), outputs.end(), value, successor);
  }
  static void erase(const Value&) {}

  std::vector<Value> outputs;
};

int main() {
  Adapter adapter;
  Pass(surefold_pass::kTables).run(adapter);
  for (const std::string& output : adapter.outputs) std::puts(output.c_str());
}
