#include "driver/optimizer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "driver/validation.hpp"
#include "hosts/native/native_pass.hpp"
#include "hosts/native/shipped.hpp"
#include "ir/validator.hpp"
#include "support/clock.hpp"
#include "support/type_names.hpp"

namespace surefold {

void fail_on_loop(Span place, const std::vector<std::string>& rules) {
  throw InputError(place, fmt::format("these rules loop for ever: `{}`", fmt::join(rules, "`, `")),
                   "give them conditions that exclude one another, or different phases");
}

ExitStatus Optimizer::prepare() {
  const runtime::Tables* shipped =
      input_.is_shipped() ? shipped_tables(input_.rules().dialect) : nullptr;
  if (shipped == nullptr) generated_ = input_.generate({});
  if (generated_.tables) tables_ = generated_.tables->view();
  if (shipped != nullptr) tables_ = *shipped;
  return generated_.status;
}

ExitStatus Optimizer::optimize(ir::Module& module, bool validates,
                               PassStatistics& statistics) const {
  Validation validation(input_.rules(), options_.proving.parsed());
  for (const ir::Function& function : module.functions)
    statistics.instructions_in += function.operations().size();
  const runtime::Settings settings = input_.settings();
  const Stopwatch watch;
  NativePass pass(
      input_.rules(), tables_, settings,
      validates ? RewriteObserver(std::bind_front(&Validation::add, &validation)) : nullptr);
  for (ir::Function& function : module.functions) {
    const std::vector<std::string> looping = pass.run(function);
    if (!looping.empty()) fail_on_loop(function.name, looping);
  }
  statistics.seconds += watch.seconds() - validation.seconds();
  statistics.fired = pass.fired();
  for (const ir::Function& function : module.functions)
    statistics.instructions_out += function.operations().size();
  if (validates) ir::check_module(module);
  return validation.finish();
}

void Optimizer::check_legality(const ir::Module& module) const {
  const Target* target = input_.target();
  if (target == nullptr) return;
  std::vector<Diagnostic> errors;
  std::set<std::string> reported;
  for (const ir::Function& function : module.functions) {
    for (const ir::ValueId id : function.operations()) {
      const ir::Instruction& instruction = function.values[id];
      std::vector<Type> types = function.operand_types(id);
      if (target->is_legal(instruction.index, instruction.type, types)) continue;
      const std::string form =
          ir::form_text(input_.rules(), instruction.index, instruction.type, types);
      if (!reported.insert(form).second) continue;
      types.push_back(instruction.type);
      const auto lacking =
          std::ranges::find_if(types, [&](Type type) { return !target->holds(type); });
      errors.emplace_back(
          function.span(id),
          fmt::format("no rule lowers `{}` for the target `{}`", form, target->profile().name),
          lacking == types.end()
              ? ""
              : fmt::format("it has no `{}` arithmetic at all", type_name(*lacking)));
    }
  }
  if (!errors.empty()) throw InputError(std::move(errors));
}

}  // namespace surefold
