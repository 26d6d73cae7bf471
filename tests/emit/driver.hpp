// Holds compiled functions against the interpreter. A driver reads calls from its standard input,
// each the number of a function and then its lanes, and writes the lanes of each result.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "cli/program.hpp"
#include "emit/c_primitives.hpp"
#include "hosts/pass_fixture.hpp"
#include "hosts/program_writer.hpp"
#include "support/type_names.hpp"

namespace surefold {

inline constexpr int kNoDevice = 77;

class CompiledTest : public ProgramTest {
 protected:
  // `program.c` holds the module's functions in some form. Writes `driver.c` and `calls`.
  void write_driver(const ir::Module& module, unsigned calls_each) {
    std::mt19937_64 random(1);
    std::string cases;
    for (const ir::Function& function : module.functions) {
      const auto number = static_cast<unsigned>(&function - module.functions.data());
      cases += case_for(function, number);
      for (unsigned i = 0; i < calls_each; ++i)
        calls_.emplace_back(number, random_arguments(random, function));
    }
    std::vector<Wide> words;
    for (const auto& [number, lanes] : calls_) {
      words.push_back(number);
      for (const ir::LaneValue& lane : lanes) words.push_back(lane.bits);
    }
    write("calls", {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(Wide)});
    write("driver.c", fmt::format(kDriver, cases, words.size(), kNoDevice));
  }

  // Compares the driver's output, wherever the interpreter's result is settled.
  void expect_results(const ir::Module& module, const std::string& output) const {
    std::vector<Wide> words(output.size() / sizeof(Wide));
    std::memcpy(words.data(), output.data(), words.size() * sizeof(Wide));
    ir::Interpreter interpreter(module);
    std::size_t next = 0;
    std::size_t compared = 0;
    for (const auto& [number, arguments] : calls_) {
      const ir::Function& function = module.functions[number];
      ASSERT_LE(next + function.result.lanes, words.size());
      ir::Lanes given;
      for (unsigned i = 0; i < function.result.lanes; ++i) given.push_back({words[next++]});
      const ir::Execution expected = interpreter.run(function, arguments);
      if (expected.is_arbitrary_path) continue;
      compared += expected.result[0].is_arbitrary ? 0 : 1;
      ASSERT_TRUE(refines(expected.result, given, function.result))
          << text_of(function.name) << " gives " << hexadecimal(given[0].bits) << " in lane 0, for "
          << hexadecimal(expected.result[0].bits) << ", from " << hexadecimal(arguments[0].bits);
    }
    EXPECT_GT(compared, calls_.size() / 2);
  }

 private:
  static constexpr std::string_view kDriver = R"(#include <stdio.h>
#include <stdlib.h>
#include "program.c"
static SF_API size_t call_all(const sf_wide* in, const sf_wide* end, sf_wide* first) {{
  sf_wide* out = first;
  while (in < end) {{
    sf_wide memory[64] = {{0}};
    (void)memory;
    switch ((int)*in++) {{ {0} }}
  }}
  return out - first;
}}
#ifdef __CUDACC__
__global__ void kernel(const sf_wide* in, sf_wide* out, size_t* count) {{ *count = call_all(in, in + {1}, out); }}
#endif
int main(void) {{
  const size_t size = 17 * {1} * sizeof(sf_wide) + 16;
  sf_wide* in;
#ifdef __CUDACC__
  int devices = 0;
  if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) return {2};
  if (cudaMallocManaged(&in, size) != cudaSuccess) return 1;
#else
  in = (sf_wide*)malloc(size);
#endif
  size_t* count = (size_t*)(in + 17 * {1});
  if (fread(in, sizeof *in, {1}, stdin) != {1}) return 1;
#ifdef __CUDACC__
  kernel<<<1, 1>>>(in, in + {1}, count);
  if (cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess) return 1;
#else
  *count = call_all(in, in + {1}, in + {1});
#endif
  return fwrite(in + {1}, sizeof *in, *count, stdout) != *count;
}}
)";

  static std::string each_lane(Type type, const std::string& name, std::string_view statement) {
    return fmt::format(
        "for (int i = 0; i < {}; ++i) {};", type.lanes,
        fmt::format(fmt::runtime(statement), type.is_vector() ? name + ".lane[i]" : name));
  }

  static std::string case_for(const ir::Function& function, unsigned number) {
    std::string code;
    std::vector<std::string> names;
    for (ir::ValueId id = 0; id < function.parameter_count; ++id) {
      const Type type = function.values[id].type;
      const std::string& name = names.emplace_back(fmt::format("a{}", id));
      code += fmt::format(
          "{} {}; {}", c_type(type), name,
          each_lane(type, name,
                    type == Type::pointer() ? "{} = (uintptr_t)memory, ++in" : "{} = *in++"));
    }
    return fmt::format("case {}: {{ {} {} r = {}({}); {} break; }}\n", number, code,
                       c_type(function.result), text_of(function.name).substr(1),
                       fmt::join(names, ", "), each_lane(function.result, "r", "*out++ = {}"));
  }

  std::vector<std::pair<unsigned, ir::Lanes>> calls_;
};

}  // namespace surefold
