#include "emit/c_module.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "emit/c_operations.hpp"
#include "emit/c_primitives.hpp"
#include "support/text.hpp"

namespace surefold {
namespace {

using ir::Kind;
using ir::ValueId;

// The keywords of C, and what the headers that the output includes are most likely to clash with.
constexpr std::string_view kReserved =
    " INFINITY NAN NULL abs asm auto bool break case ceil char const continue default div do "
    "double else enum exp extern fabs false ffs float floor fma fmax fmin for goto if index inline "
    "int linux log long main memcpy pow register remainder restrict return round select short "
    "signed sizeof sqrt static struct switch true trunc typedef typeof union unix unsigned void "
    "volatile while ";

class CPrinter {
 public:
  explicit CPrinter(const ir::Module& module) : module_(module), operations_(*module.rules) {}

  std::string print() && {
    for (const ir::Function& function : module_.functions) print_function(function);
    std::string types;
    for (const Type type : vectors_) {
      types += fmt::format("typedef struct {{ {} lane[{}]; }} {};\n", c_type(type.element()),
                           type.lanes, c_type(type));
    }
    // In place, since the code may take hundreds of megabytes.
    code_.insert(0, fmt::format("{}\n{}{}\n{}", operations_.headers(), types,
                                operations_.definitions(), fmt::join(prototypes_, "")));
    return std::move(code_);
  }

 private:
  const std::string& function_name(std::string_view written) {
    std::string& name = names_[written];
    if (!name.empty()) return name;
    name = c_identifier(written.substr(1));
    if (is_digit(name[0]) || name.starts_with("sf_") || name.starts_with("SF_"))
      name.insert(0, "f");
    if (name.ends_with("_t")) name += '_';  // such names are the headers' types
    while (kReserved.find(' ' + name + ' ') != std::string_view::npos ||
           !taken_.insert(name).second)
      name += '_';
    return name;
  }

  std::string declare(std::string_view name, Type result, const std::vector<Type>& parameters) {
    std::vector<std::string> declared;
    declared.reserve(parameters.size());
    for (const Type type : parameters)
      declared.push_back(fmt::format("{} sf_{}", c_type(type), declared.size()));
    if (declared.empty()) declared.emplace_back("void");
    std::string head = fmt::format("SF_API {} {}({})", c_type(result), function_name(name),
                                   fmt::join(declared, ", "));
    prototypes_.insert(head + ";\n");
    return head;
  }

  std::string operand(ValueId id) const {
    const Type type = function_->values[id].type;
    if (function_->values[id].kind != Kind::Constant || type.is_vector())
      return fmt::format("sf_{}", id);
    return c_number(function_->lanes(id)[0]);
  }

  std::string arguments(ValueId id) const {
    std::vector<std::string> texts;
    for (const ValueId each : function_->operands(id)) texts.push_back(operand(each));
    return fmt::format("({})", fmt::join(texts, ", "));
  }

  void declare_value(ValueId id) {
    const ir::Instruction& value = function_->values[id];
    if (value.type.is_vector()) vectors_.insert(value.type);
    if (value.kind == Kind::Constant && value.type.is_vector()) {
      std::vector<std::string> lanes;
      for (const Wide lane : function_->lanes(id)) lanes.push_back(c_number(lane));
      code_ += fmt::format("  const {} sf_{} = {{{{{}}}}};\n", c_type(value.type), id,
                           fmt::join(lanes, ", "));
    } else if (value.kind > Kind::Constant && value.type != Type{}) {
      code_ += fmt::format("  {} sf_{} __attribute__((unused)){};\n", c_type(value.type), id,
                           value.kind == Kind::Phi ? fmt::format(", sf_next{}", id) : "");
    }
  }

  void print_function(const ir::Function& function) {
    function_ = &function;
    std::vector<Type> parameters;
    std::vector<bool> is_present(function.values.size());
    for (ValueId id = 0; id < function.parameter_count; ++id) {
      parameters.push_back(function.values[id].type);
      is_present[id] = true;
    }
    if (function.result.is_vector()) vectors_.insert(function.result);
    for (const ir::Block& block : function.blocks) {
      for (const ValueId id : block.code) {
        is_present[id] = true;
        for (const ValueId each : function.operands(id)) is_present[each] = true;
      }
    }
    code_ += '\n' + declare(text_of(function.name), function.result, parameters) + " {\n";
    for (ValueId id = 0; id < is_present.size(); ++id) {
      if (is_present[id]) declare_value(id);
    }
    std::set<ir::BlockId> entered;  // compilers warn of a label that nothing jumps to
    for (const ir::Block& block : function.blocks) {
      const std::span<const ir::BlockId> targets = function.targets(block.code.back());
      entered.insert(targets.begin(), targets.end());
    }
    for (ir::BlockId block = 0; block < function.blocks.size(); ++block) {
      if (entered.contains(block)) code_ += fmt::format("b{}:\n", block);
      for (const ValueId id : function.blocks[block].code)
        code_ += "  " + statement(id, block) + '\n';
    }
    code_ += "}\n";
  }

  // A phi's next value is set on the edge, and taken over when its block starts.
  std::string edge(ir::BlockId from, ir::BlockId to) const {
    std::string code;
    for (const ValueId id : function_->blocks[to].code) {
      if (function_->values[id].kind != Kind::Phi) break;
      const std::span<const ir::BlockId> blocks = function_->targets(id);
      code += fmt::format(
          "sf_next{} = {}; ", id,
          operand(function_->operands(id)[std::ranges::find(blocks, from) - blocks.begin()]));
    }
    return fmt::format("{{ {}goto b{}; }}", code, to);
  }

  // Lane by lane, since a lane takes only the bytes that it needs.
  std::string transfer(ValueId id) const {
    const bool is_load = function_->values[id].kind == Kind::Load;
    const ValueId value = is_load ? id : function_->operands(id)[1];
    const Type type = function_->values[value].type;
    const unsigned bytes = (type.width + 7) / 8;
    const std::string lane = operand(value) + (type.is_vector() ? ".lane[sf_i]" : "");
    const std::string address =
        fmt::format("(char*)(uintptr_t){} + {} * sf_i", operand(function_->operands(id)[0]), bytes);
    return fmt::format("for (int sf_i = 0; sf_i < {}; ++sf_i) {{ {} sf_t = {} }}", type.lanes,
                       c_type(type.element()),
                       is_load ? fmt::format("0; memcpy(&sf_t, {}, {}); {} = sf_t & {};", address,
                                             bytes, lane, c_number(ones(type.width)))
                               : fmt::format("{}; memcpy({}, &sf_t, {});", lane, address, bytes));
  }

  std::string statement(ValueId id, ir::BlockId block) {
    const ir::Instruction& value = function_->values[id];
    const std::string assignment = value.type == Type{} ? "" : operand(id) + " = ";
    const auto first = [&] { return value.count == 0 ? "" : operand(function_->operands(id)[0]); };
    switch (value.kind) {
      case Kind::Operation:
        return assignment + operations_.function_for(*function_, id) + arguments(id) + ';';
      case Kind::Phi: return fmt::format("{}sf_next{};", assignment, id);
      case Kind::Call: {
        const std::string_view callee = module_.callees[value.index].name;
        declare(callee, value.type, function_->operand_types(id));
        return assignment + function_name(callee) + arguments(id) + ';';
      }
      case Kind::Jump: return edge(block, function_->targets(id)[0]);
      case Kind::Branch:
        return fmt::format("if ({}) {} else {}", first(), edge(block, function_->targets(id)[0]),
                           edge(block, function_->targets(id)[1]));
      case Kind::Return: return fmt::format("return {};", first());
      default: return transfer(id);
    }
  }

  const ir::Module& module_;
  COperations operations_;
  const ir::Function* function_ = nullptr;
  std::map<std::string_view, std::string> names_;
  std::set<std::string> taken_;
  std::set<std::string> prototypes_;
  std::set<Type> vectors_;
  std::string code_;
};

}  // namespace

std::string print_c(const ir::Module& module) { return CPrinter(module).print(); }

}  // namespace surefold
