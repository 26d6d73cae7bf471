#include "gen/rows.hpp"

#include <fmt/core.h>

#include <array>

#include "support/type_names.hpp"
#include "term/primitive_info.hpp"

namespace surefold {
namespace {

using namespace runtime;

template <class Field>
std::string field(const Field& value) {
  if constexpr (std::is_same_v<Field, bool>) {
    return value ? "1" : "0";
  } else if constexpr (std::is_same_v<Field, std::uint64_t>) {
    return value <= 0xffff ? std::to_string(value) : hexadecimal(value);
  } else if constexpr (std::is_same_v<Field, std::string>) {
    return value;
  } else {
    return row(value);
  }
}

template <class... Fields>
std::string braces(const Fields&... fields) {
  std::string text = "{";
  ((text.append(field(fields)).push_back(',')), ...);
  text.back() = '}';
  return text;
}

// `prefix` is an alias that the generated file gives the enumeration.
template <class Kind, class... Names>
std::string enumerator(std::string_view prefix, Kind kind, Names... names) {
  return fmt::format("{}::{}", prefix, std::array{names...}.at(static_cast<std::size_t>(kind)));
}

}  // namespace

// Octal escapes keep any name inside its quotes, and free of trigraphs.
std::string row(const char* text) {
  std::string quoted = "\"";
  for (const unsigned char c : std::string_view(text)) {
    const bool is_plain = c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '?';
    quoted += is_plain ? std::string(1, static_cast<char>(c)) : fmt::format("\\{:03o}", c);
  }
  return quoted + '"';
}

std::string row(std::uint32_t number) { return number == kNone ? "kNone" : std::to_string(number); }
// The generated file has a constant of this name.
std::string row(Type type) { return type == Type::boolean() ? "i1" : type_name(type); }
std::string row(const Range& range) { return braces(range.first, range.count); }

std::string row(const PackedStep& step) {
  return braces(fmt::format("P::{}", info(step.primitive).name), step.width, step.operand_width,
                step.a, step.b, step.c);
}

std::string row(const Feature& feature) {
  return braces(feature.name, feature.implies, feature.is_on);
}

std::string row(const Op& op) {
  return braces(op.name, op.flags, op.signatures, op.is_commutative, op.is_lanewise);
}

std::string row(const Signature& signature) {
  return braces(signature.op, signature.result, signature.operands, signature.items, signature.fold,
                signature.known, signature.demanded, signature.legal);
}

std::string row(const Item& item) {
  return braces(enumerator("I", item.kind, "Any", "Constant", "Literal", "Instruction"), item.count,
                item.op, item.index);
}

std::string row(const LiteralLane& lane) { return braces(lane.low, lane.high); }

std::string row(const ConstantItems& group) {
  return braces(group.element, group.tests, group.literals);
}

std::string row(const runtime::Rule& rule) {
  return braces(rule.name, rule.positions, rule.builds, rule.phases, rule.result, rule.overlap,
                rule.is_lanewise);
}

std::string row(const Rewrite& rewrite) {
  return braces(rewrite.item, rewrite.rule, rewrite.guard, rewrite.checks, rewrite.makers);
}

std::string row(const runtime::Position& position) {
  return braces(position.flags, position.same_as, position.needs_one_use, position.drops_flags,
                position.keeps_flags, position.is_repeated);
}

std::string row(const GuardStep& step) {
  return braces(enumerator("G", step.kind, "True", "Feature", "Legal", "Not", "And", "Or"),
                step.index);
}

std::string row(const Build& build) {
  return braces(build.flags, build.operands, build.flags_from, build.is_constant);
}

std::string row(const Call& call) { return braces(call.routine, call.arguments, call.result); }

std::string row(const Argument& argument) {
  return braces(enumerator("A", argument.kind, "Lane", "Zeros", "Ones", "IsConstant", "MadeBy",
                           "OneUse", "UsedBy", "OnlyUsedBy", "Demanded"),
                argument.lane, argument.position, argument.ops);
}

}  // namespace surefold
