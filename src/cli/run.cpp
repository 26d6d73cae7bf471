#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "command/rule_options.hpp"
#include "driver/value_argument.hpp"
#include "ir/interpreter.hpp"
#include "ir/reader.hpp"
#include "report/json_files.hpp"
#include "report/summary.hpp"
#include "support/text.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

// The command-line library has already split `[1, 2]` into two arguments, so join such lanes again.
std::vector<std::string> group_lanes(const std::vector<std::string>& given,
                                     const ir::Function& function) {
  std::vector<std::string> grouped;
  std::size_t next = 0;
  for (ir::ValueId id = 0; id < function.parameter_count; ++id) {
    std::string& lanes = grouped.emplace_back();
    for (unsigned i = 0; i < function.values[id].type.lanes; ++i, ++next) {
      if (next < given.size()) lanes += given[next] + ',';
    }
    if (!lanes.empty()) lanes.pop_back();
  }
  return next == given.size() ? grouped : given;
}

class RunCommand : public Command {
 public:
  RunCommand() {
    name = "run";
    summary = "Interpret a function and print its result";
    example = "surefold run example.sir clamp 300 0xff";
    options = {
        {"FILE", &path_, "A .sir file", "", true},
        {"FUNC", &function_, "The function to call", "", true},
        {"ARG", &arguments_, "Its arguments: numbers, or lists such as 1,2,3,4 for vectors"},
        {"--rules", &rules_, "Files that define the program's operations", "PATH"},
        {"--dialect", &loading_.dialect, "The dialect of a file that names none", "DIALECT"},
    };
  }

  int run() override {
    const Source source = read_source(path_);
    if (std::string named = ir::named_dialect(*source); !named.empty()) loading_.dialect = named;
    loading_.only = {""};  // no rule, only the operations
    const RuleSet rules = std::move(load_rules(rules_, loading_).front());
    const ir::Module module = ir::read_module(source, rules);
    const ir::Function& function = module.function(function_);
    arguments_ = group_lanes(arguments_, function);
    if (arguments_.size() != function.parameter_count) {
      throw InputError(function.name, fmt::format("this function takes {}, not {}",
                                                  counted(function.parameter_count, "argument"),
                                                  arguments_.size()));
    }
    ir::Lanes lanes;
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
      const ir::Lanes argument = parse_lanes(arguments_[i], function.values[i].type, rules);
      lanes.insert(lanes.end(), argument.begin(), argument.end());
    }
    print(ir::Interpreter(module).run(function, lanes), function.result);
    return kAllWell;
  }

 private:
  void print(const ir::Execution& execution, Type type) const {
    const bool is_json = format == "json";
    const bool is_arbitrary = execution.is_arbitrary_path ||
                              std::ranges::any_of(execution.result, &ir::LaneValue::is_arbitrary);
    std::vector<std::string> lanes;
    for (const ir::LaneValue& lane : execution.result) {
      lanes.push_back(lane.is_poison ? "poison" : hexadecimal(lane.bits));
    }
    if (const std::optional<Span> span = execution.undefined_at) {
      lanes = {"undefined"};
      fmt::print(stderr, "{}:{}: note: this instruction is undefined on its operands\n",
                 printable(path_), span->file->position(span->offset).line);
    } else if (is_arbitrary && !is_json) {
      fmt::print(stderr, "note: this depends on an arbitrary result, so others are possible\n");
    }
    const bool is_list = type.is_vector() && !execution.undefined_at;
    if (is_json) {
      const Json result = is_list ? Json(lanes) : lanes.empty() ? Json() : Json(lanes[0]);
      print_result(json_text({{"result", result}, {"arbitrary", is_arbitrary}}));
    } else if (!lanes.empty()) {
      print_result(is_list ? fmt::format("[{}]\n", fmt::join(lanes, ", ")) : lanes[0] + "\n");
    }
  }

  std::string path_;
  std::string function_;
  std::vector<std::string> arguments_;
  std::vector<std::string> rules_;
  LoadOptions loading_;
};

}  // namespace

std::unique_ptr<Command> make_run_command() { return std::make_unique<RunCommand>(); }

}  // namespace surefold
