#include "code/code_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "lang/printer.hpp"
#include "support/type_names.hpp"

namespace surefold {
namespace {

constexpr Wide kLargestDecimal = 255;

class Writer {
 public:
  Writer(const RuleSet& rules, const Code& code, const CodeStyle& style)
      : rules_(rules),
        code_(code),
        style_(style),
        names_(code.nodes.size()),
        is_typed_(code.inputs.size()) {}

  syntax::Expr write() {
    std::vector<unsigned> uses(code_.nodes.size());
    for (const CodeNode& node : code_.nodes) {
      for (const unsigned operand : node.operands) ++uses[operand];
    }
    std::vector<syntax::Expr> lets;
    for (unsigned i = 0; i < uses.size(); ++i) {
      if (uses[i] < 2 || !code_.nodes[i].is_instruction()) continue;
      lets.push_back({syntax::Form::Let, unused_name(), {}, syntax::list(node(i))});
      names_[i] = lets.back().text;
    }
    syntax::Expr whole = node(code_.nodes.size() - 1);
    for (; !lets.empty(); lets.pop_back()) {
      lets.back().operands.push_back(std::move(whole));
      whole = std::move(lets.back());
    }
    return whole;
  }

 private:
  std::string unused_name() const {
    for (unsigned number = 0;; ++number) {
      std::string name = number == 0 ? "t" : fmt::format("t{}", number);
      if (std::ranges::count(names_, name) +
              std::ranges::count(code_.inputs, name, &CodeInput::name) ==
          0)
        return name;
    }
  }

  syntax::Expr node(std::size_t number) {
    const CodeNode& written = code_.nodes[number];
    if (!names_[number].empty()) return syntax::name(names_[number], {});
    if (written.is_instruction()) return instruction(written);
    if (written.kind == CodeNode::Kind::Constant) return constant(written);
    const std::size_t input = low_half(written.value);
    syntax::Expr name = syntax::name(code_.inputs[input].name, {});
    if (style_.types_inputs && !is_typed_[input]) name.type = type_name(written.type);
    is_typed_[input] = true;
    return name;
  }

  syntax::Expr constant(const CodeNode& written) const {
    if (style_.constant) {
      if (std::optional<syntax::Expr> other = style_.constant(written)) return std::move(*other);
    }
    if (written.type == Type::boolean()) return syntax::boolean(written.value != 0, {});
    if (written.type.kind == TypeKind::Int)
      return syntax::number(literal_text(written.type, written.value), {});
    syntax::Expr cast =
        syntax::call("bitcast", syntax::list(syntax::number(hexadecimal(written.value), {})), {});
    cast.operands[0].type = type_name(Type::integer(written.type.width));
    return cast;
  }

  syntax::Expr instruction(const CodeNode& written) {
    const Operation& operation = rules_.operations[written.operation];
    syntax::Expr call = syntax::call(operation.name_at(written.type), {}, {});
    for (const unsigned operand : written.operands) call.operands.push_back(node(operand));
    call.flags = rules_.names_of(written.flags);
    call.written_as = syntax::operator_of(operation.name);

    // A conversion's type follows from none of its operands.
    const Body& body = operation.body;
    const unsigned slot = body.exprs[operation.result].type.element;
    const auto shares_slot = [&](const Input& input) { return input.type.element == slot; };
    if (style_.types_conversions && body.element_slots[slot].is_open() && !operation.is_sized &&
        std::ranges::none_of(body.inputs, shares_slot)) {
      call.type = type_name(written.type);
    }
    return call;
  }

  const RuleSet& rules_;
  const Code& code_;
  const CodeStyle& style_;
  std::vector<std::string> names_;
  std::vector<bool> is_typed_;
};

}  // namespace

syntax::Expr to_syntax(const RuleSet& rules, const Code& code, const CodeStyle& style) {
  return Writer(rules, code, style).write();
}

std::string to_text(const RuleSet& rules, const Code& code, const CodeStyle& style) {
  return to_text(to_syntax(rules, code, style));
}

std::string literal_text(Type type, Wide value) {
  const Wide magnitude = -value & ones(type.width);
  if (sign_of(value, type.width) && magnitude <= kLargestDecimal / 4)
    return fmt::format("-{}", magnitude);
  return value <= kLargestDecimal ? fmt::format("{}", value) : hexadecimal(value);
}

}  // namespace surefold
