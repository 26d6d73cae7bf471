#include "lang/type_solver.hpp"

#include <fmt/format.h>

#include <limits>

#include "support/type_names.hpp"

namespace surefold {
namespace {

constexpr std::size_t kFirstFloat = kMaxWidth + 1;

ChoiceSet range(std::size_t first, std::size_t last) {
  return ChoiceSet().set() >> (ChoiceSet().size() - 1 - last + first) << first;
}

const ChoiceSet kWideIntegers = range(2, kMaxWidth);
const ChoiceSet kFloats = range(kFirstFloat, kFirstFloat + 2);
const ChoiceSet kVectorCounts = range(2, kMaxLanes);

bool includes(const ChoiceSet& whole, const ChoiceSet& part) { return (whole & part) == part; }

Type element_numbered(std::size_t number) {
  return number < kFirstFloat ? Type::integer(number)
                              : Type::floating(16U << (number - kFirstFloat));
}

template <class Visit>
void for_each_choice(const ChoiceSet& choices, Visit visit) {
  for (std::size_t i = 1, left = choices.count(); left != 0; ++i) {
    if (!choices[i]) continue;
    visit(i);
    --left;
  }
}

}  // namespace

Domain Domain::only(std::size_t choice) {
  const ChoiceSet single = ChoiceSet().set(choice);
  return {single, single};
}

Domain Domain::element(Type type) {
  return only(type.kind == TypeKind::Float ? kFirstFloat + type.width / 32 : type.width);
}

Domain Domain::of(const ElementSlot& slot) {
  Domain domain{slot.any_integer ? kWideIntegers : ChoiceSet(), {}};
  for (const Type type : slot.listed) domain = domain | element(type);
  return domain;
}

Domain Domain::of(const LaneSlot& slot) {
  Domain domain{slot.any_count ? kVectorCounts : ChoiceSet(), {}};
  for (const unsigned count : slot.listed) domain = domain | only(count);
  return domain;
}

Domain Domain::integers(std::span<const unsigned> widths) {
  Domain domain{kWideIntegers, {}};
  for (const unsigned width : widths) domain = domain | only(width);
  return domain;
}

Domain Domain::floats() { return {kFloats, kFloats}; }
Domain Domain::any_lanes() { return Domain{kVectorCounts, {}} | only(1); }
Domain Domain::vectors() { return of(LaneSlot{{2, 4, 8, 16}, true}); }

ElementSlot Domain::element_slot() const {
  ElementSlot slot{{}, includes(allowed, kWideIntegers)};
  for_each_choice(listed, [&](std::size_t i) { slot.listed.push_back(element_numbered(i)); });
  return slot;
}

LaneSlot Domain::lane_slot() const {
  LaneSlot slot{{}, includes(allowed, kVectorCounts)};
  for_each_choice(listed, [&](std::size_t i) { slot.listed.push_back(i); });
  return slot;
}

std::string Domain::describe_elements() const {
  std::vector<std::string> names;
  ChoiceSet rest = allowed;
  if (includes(rest, kWideIntegers)) {
    names.emplace_back(rest[1] ? "bits" : "int");
    rest &= kFloats;
  }
  if (includes(rest, kFloats)) {
    names.emplace_back("float");
    rest &= ~kFloats;
  }
  for_each_choice(rest, [&](std::size_t i) { names.push_back(type_name(element_numbered(i))); });
  return fmt::format("`{}`", fmt::join(names, " | "));
}

std::string Domain::describe_lanes() const {
  const LaneSlot slot = lane_slot();
  if (slot.any_count) return "a vector";
  if (allowed == only(1).allowed) return "a scalar";
  return fmt::format("{} lanes", fmt::join(slot.listed, " or "));
}

Domain TypeClasses::floats() const {
  return element(Type::floating(16)) | element(Type::floating(32)) | element(Type::floating(64));
}

Variable TypeSolver::fresh(const Domain& domain) {
  if (classes_.size() == std::numeric_limits<Variable>::max()) {
    throw InputError("a rule or a definition has too many parts");
  }
  const auto variable = static_cast<Variable>(classes_.size());
  classes_.push_back({domain, variable});
  return variable;
}

Variable TypeSolver::root(Variable variable) {
  while (classes_[variable].parent != variable) {
    variable = classes_[variable].parent = classes_[classes_[variable].parent].parent;
  }
  return variable;
}

void TypeSolver::unify(Variable a, Variable b) {
  Class& kept = classes_[root(a)];
  Class& joined = classes_[root(b)];
  kept.domain = kept.domain & joined.domain;
  kept.prefers_scalar |= joined.prefers_scalar;
  joined.parent = kept.parent;
}

}  // namespace surefold
