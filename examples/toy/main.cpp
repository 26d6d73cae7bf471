// usage: toy [FEATURE...]
#include <cstdio>

#include "toy_adapter.hpp"

int main(int argc, char** argv) {
  toy::Program program;
  const auto add = [&](const char* opcode, std::vector<toy::Ref> operands = {}) {
    return program.insert(program.end(), {opcode, std::move(operands)});
  };
  const auto number = [&](std::uint32_t value) {
    return program.insert(program.end(), {"number", {}, value});
  };
  const auto input = add("input");
  const auto sum = add("iadd", {add("iadd", {input, number(5)}), number(-5)});
  const auto output =
      add("output", {add("inot", {add("iand", {add("imul", {number(8), sum}), input})})});
  std::printf("before: %s\n", toy::to_text(output).c_str());

  surefold::runtime::Settings settings;
  settings.features.assign(argv + 1, argv + argc);
  surefold::runtime::Pass pass(toy_pass::kTables, settings);
  toy::Adapter adapter(program);
  if (!pass.run(adapter).looping_rules.empty()) return 1;
  std::printf("after: %s\n", toy::to_text(output).c_str());
}
