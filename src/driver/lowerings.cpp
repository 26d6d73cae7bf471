#include "driver/lowerings.hpp"

#include "code/code_text.hpp"
#include "code/ir_code.hpp"
#include "driver/optimizer.hpp"
#include "ir/reader.hpp"
#include "report/json_files.hpp"
#include "ruleset/instances.hpp"
#include "support/files.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

// The operation on inputs of its own, at one width, if it is an integer operation of the core.
std::optional<Code> lone_instruction(const RuleSet& rules, OpId id, Type word) {
  const Operation& operation = rules.operations[id];
  if (!operation.is_instruction || operation.name.find('.') != std::string::npos)
    return std::nullopt;
  const auto type_of = [&](TypeRef type) {
    return operation.body.element_slots[type.element].is_open() ? word : Type::boolean();
  };
  Code code;
  CodeNode node{CodeNode::Kind::Instruction, type_of(operation.body.exprs[operation.result].type),
                0, id};
  for (const Input& input : operation.body.inputs) {
    code.inputs.push_back({input.name, type_of(input.type)});
    node.operands.push_back(code.add_input(node.operands.size()));
  }
  if (!admits(rules, id, code.operand_types(node), node.type)) return std::nullopt;
  code.add(std::move(node));
  return code;
}

Code after_pass(const Optimizer& optimizer, const Code& code) {
  const RuleSet& rules = optimizer.input().rules();
  ir::Module module = ir::read_module(
      std::make_shared<const SourceFile>("", function_text(rules, code, "f")), rules);
  PassStatistics statistics;
  optimizer.optimize(module, false, statistics);
  return code_of_function(module.functions[0]);
}

}  // namespace

int report_lowerings(const SearchSetting& setting, const LoadOptions& loading,
                     const std::vector<std::string>& files, bool as_json) {
  if (setting.target.empty() || !setting.operations.empty())
    throw InputError("`--lower` needs a `--target`, and no `--ops`");
  const PassOptions pass{files, setting.target, setting.feature_changes};
  Optimizer optimizer(pass, loading.dialect);
  if (const ExitStatus status = optimizer.prepare(); status != kAllWell) return status;
  const RuleSet& rules = optimizer.input().rules();
  const SearchOptions options = setting.options(rules);

  Json lowerings = Json::array();
  ExitStatus status = kAllWell;
  if (!as_json) print_result("phase lower {\n");
  for (const unsigned width : loading.widths.empty() ? std::vector{32U} : loading.widths) {
    for (OpId id = 0; id < rules.operations.size(); ++id) {
      const std::optional<Code> code = lone_instruction(rules, id, Type::integer(width));
      const std::string& name = rules.operations[id].name;
      if (!code || cost_of(*code, options.costs) || !loading.picks(name)) continue;
      const Code known = after_pass(optimizer, *code);
      const std::optional<unsigned> known_cost = cost_of(known, options.costs);
      const SearchReport report = search(rules, {known_cost ? known : *code}, options);
      const std::optional<unsigned> cost = report.result.cost;
      Json& entry = lowerings.emplace_back(Json{{"op", name},
                                                {"type", type_name(Type::integer(width))},
                                                {"lower_bound", report.result.lower_bound}});
      entry["database_cost"] = known_cost ? Json(*known_cost) : Json();
      entry["cost"] = cost ? Json(*cost) : Json();
      std::string line =
          cost ? fmt::format("// {} at i{}: nothing cheaper than the database's cost of {}", name,
                             width, *cost)
               : fmt::format("// {} at i{}: no lowering was found", name, width);
      if (cost != known_cost) {
        const std::string rule =
            fmt::format("rule lower_{0}_i{1}: {2} => {3} when !legal({0}@{4});", name, width,
                        to_text(rules, *code, {.types_inputs = true}), report.expression,
                        type_name(code->type()));
        entry["rule"] = rule;
        line = fmt::format("{}  // cost {}{}", rule, *cost,
                           known_cost ? fmt::format(", from {}", *known_cost) : "");
      }
      if (!cost) status = kUndecided;
      if (!as_json) print_result("  " + line + "\n");
    }
  }
  print_result(as_json ? json_text({{"lowerings", lowerings}}) : "}\n");
  return status;
}

}  // namespace surefold
