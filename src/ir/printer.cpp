#include "ir/printer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "ir/literals.hpp"
#include "ir/typing.hpp"
#include "support/type_names.hpp"

namespace surefold::ir {
namespace {

class Printer {
 public:
  Printer(const Module& module, const Function& function, Typing& typing, std::string& out)
      : module_(module), function_(function), typing_(typing), out_(out) {}

  void print() {
    number_new_values();
    write("func ", text_of(function_.name), "(");
    for (ValueId id = 0; id < function_.parameter_count; ++id) {
      write(id == 0 ? "" : ", ", name(id), ": ", type_name(function_.values[id].type));
    }
    write(")", function_.result == Type{} ? "" : " -> " + type_name(function_.result), " {\n");
    for (const Block& block : function_.blocks) {
      if (block.name.file != nullptr) write(text_of(block.name), ":\n");
      for (const ValueId id : block.code) print_instruction(id);
    }
    write("}\n");
  }

 private:
  template <class... Texts>
  void write(const Texts&... texts) {
    (out_.append(texts), ...);
  }

  void number_new_values() {
    std::unordered_set<std::string_view> taken;
    for (const Span span : function_.spans) {
      const std::string_view text = text_of(span);
      if (text.size() > 1 && text[1] >= '0' && text[1] <= '9') taken.insert(text);
    }
    new_names_.resize(function_.values.size() - function_.spans.size());
    unsigned next = 0;
    for (const Block& block : function_.blocks) {
      for (const ValueId id : block.code) {
        if (id < function_.spans.size()) continue;
        std::string& chosen = new_names_[id - function_.spans.size()];
        do {
          chosen = fmt::format("%{}", next++);
        } while (taken.contains(chosen));
      }
    }
  }

  std::string_view name(ValueId id) const {
    return id < function_.spans.size() ? text_of(function_.spans[id])
                                       : new_names_[id - function_.spans.size()];
  }
  std::string_view label(ValueId id, std::size_t index) const {
    return text_of(function_.blocks[function_.targets(id)[index]].name);
  }

  void print_instruction(ValueId id) {
    const Instruction& instruction = function_.values[id];
    write("  ");
    if (name(id).starts_with('%')) write(name(id), " = ");
    print_mnemonic(instruction);
    if (instruction.type != Type{}) write(" ", type_name(instruction.type));
    const bool is_call = instruction.kind == Kind::Call;
    const bool is_phi = instruction.kind == Kind::Phi;
    if (is_call) write(" ", module_.callees[instruction.index].name, "(");
    infer_literal_types(id);
    for (std::size_t i = 0; i < instruction.count; ++i) {
      write(i > 0 ? ", " : is_call ? "" : " ", is_phi ? "[" : "");
      print_operand(function_.operands(id)[i], inferred_[i]);
      if (is_phi) write(", ", label(id, i), "]");
    }
    for (std::size_t i = 0; !is_phi && i < instruction.block_count(); ++i) {
      write(instruction.count == 0 ? " " : ", ", label(id, i));
    }
    write(is_call ? ")\n" : "\n");
  }

  void print_mnemonic(const Instruction& instruction) {
    switch (instruction.kind) {
      case Kind::Phi: return write("phi");
      case Kind::Load: return write("load");
      case Kind::Store: return write("store");
      case Kind::Call: return write("call");
      case Kind::Jump: return write("jump");
      case Kind::Branch: return write("br");
      case Kind::Return: return write("ret");
      default: write(module_.rules->operations[instruction.index].name_at(instruction.type));
    }
    if (instruction.flags == 0) return;
    std::vector<std::string> flags = module_.rules->names_of(instruction.flags);
    if ((instruction.flags & runtime::kApproxFlag) != 0) flags.emplace_back("approx");
    write(fmt::format("[{}]", fmt::join(flags, ", ")));
  }

  // The types that the reader would give the operands if no literal stated its own.
  void infer_literal_types(ValueId id) {
    inferred_.clear();
    for (const ValueId operand : function_.operands(id)) {
      const Instruction& value = function_.values[operand];
      inferred_.push_back(value.kind == Kind::Constant ? open_type(value.type.lanes) : value.type);
    }
    typing_.infer(function_, function_.values[id], inferred_);
    // One literal's stated type may change what the others are taken for.
    if (!std::ranges::equal(inferred_, function_.operands(id), {}, {},
                            [&](ValueId operand) { return function_.values[operand].type; })) {
      std::ranges::fill(inferred_, Type{});
    }
  }

  void print_operand(ValueId id, Type inferred) {
    const Type type = function_.values[id].type;
    if (function_.values[id].kind != Kind::Constant) return write(name(id));
    std::string_view separator = type.is_vector() ? "[" : "";
    for (const Wide lane : function_.lanes(id)) {
      write(std::exchange(separator, ", "), lane_literal(lane, type.element()));
    }
    if (type.is_vector()) write("]");
    if (type != inferred) write("@", type_name(type));
  }

  const Module& module_;
  const Function& function_;
  Typing& typing_;
  std::string& out_;
  std::vector<std::string> new_names_;
  std::vector<Type> inferred_;
};

}  // namespace

std::string print_module(const Module& module) {
  Typing typing(module);
  std::string out;
  if (module.rules->dialect != "core") out = fmt::format("dialect {};\n", module.rules->dialect);
  for (const Function& function : module.functions) {
    if (!out.empty()) out += '\n';
    Printer(module, function, typing, out).print();
  }
  return out;
}

}  // namespace surefold::ir
