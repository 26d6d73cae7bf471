// The contract between a pass and a host's IR. An adapter covers one function:
//
//   struct MyAdapter {
//     using Value = ...;  // cheap to copy, and default-constructible
//
//     void describe(Description<Value>& function);
//
//     Value make_constant(Type type, Slice<Wide> lanes);
//     Value make_instruction(const NewInstruction<Value>& instruction);
//     void set_flags(Value instruction, FlagSet flags);  // only ever fewer than it had
//     void replace(Value instruction, Value successor);  // in all its uses
//     void erase(Value instruction);                     // users first
//
//     Value make_swizzle(Value vector, Slice<Wide> lanes);  // only if it describes swizzles
//   };
//
// `describe` is called once. The others are called afterwards, and only for the net change.
#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include "graph.hpp"

namespace surefold::runtime {

template <class Value>
struct NewInstruction {
  std::uint32_t op;
  Type type;
  FlagSet flags;
  Slice<Value> operands;
  // The instruction that it helps to replace. It goes directly before that one and may take its
  // debug location, but none of its flags or attributes.
  Value before;
};

// What an adapter says about its function. A value must be described before it is an operand.
template <class Value>
class Description {
 public:
  Description(Graph& graph, std::vector<Value>& values) : graph_(graph), values_(values) {}

  // Starts a block. Blocks come in preorder of the dominator tree, with their depth in it, which
  // `DominatorTree` works out for a host that has none. A function of one block need not call this.
  void block(unsigned depth) { graph_.add_block(depth); }

  // A value that the pass must not look into: a parameter, a phi, a load, a call, poison.
  // `may_be_undef` is for a value that can differ at each use, as LLVM's `undef` can.
  NodeId opaque(Value value, Type type, bool may_be_undef = false) {
    return note(graph_.add_opaque(type, may_be_undef), value);
  }

  // A constant with no poison or undef lane. Bits above the width are zero.
  NodeId constant(Type type, const Wide* lanes) { return graph_.add_constant(type, lanes); }

  // An instruction without side effects that means what the tables' operation `op` means.
  [[gnu::always_inline]] NodeId instruction(Value value, std::uint32_t op, Type type, FlagSet flags,
                                            Slice<NodeId> operands) {
    graph_.order.push_back(graph_.add_instruction(op, type, flags, operands));
    return note(graph_.order.back(), value);
  }

  // An operand that reads the numbered lanes of a vector, as in NIR. Equal swizzles of one value
  // are equal operands.
  NodeId swizzle(NodeId vector, Slice<Wide> lanes) {
    const Type type = graph_[vector].type.with_lanes(lanes.size);
    bool is_identity = type == graph_[vector].type;
    for (std::uint32_t i = 0; i < lanes.size; ++i) is_identity &= lanes[i] == i;
    if (is_identity) return vector;
    const NodeId operands[] = {vector,
                               constant(Type::integer(8).with_lanes(lanes.size), lanes.data)};
    return instruction({}, kSwizzle, type, 0, {operands, 2});
  }

  // One use by anything that was not described as an instruction: a store, a branch, a phi.
  void use(NodeId value) { ++graph_[value].uses; }

 private:
  NodeId note(NodeId id, Value value) {
    if (id >= values_.size()) values_.resize(std::size_t{id} * 2);
    values_[id] = std::move(value);
    return id;
  }

  Graph& graph_;
  std::vector<Value>& values_;
};

namespace detail {

template <class Call, class Adapter, class Result = void>
inline constexpr bool kHas = std::is_invocable_r_v<Result, Call, Adapter&>;

template <class Adapter, class = void>
inline constexpr bool kHasValue = false;
template <class Adapter>
inline constexpr bool kHasValue<Adapter, std::void_t<typename Adapter::Value>> = true;

template <class Adapter, class = void>
inline constexpr bool kHasSwizzles = false;
template <class Adapter>
inline constexpr bool kHasSwizzles<Adapter, std::void_t<decltype(&Adapter::make_swizzle)>> = true;

// Says in words what an adapter lacks, and returns whether it is complete.
template <class Adapter>
constexpr bool check_adapter() {
  static_assert(kHasValue<Adapter>, "the adapter needs: using Value = <a handle to a value>;");
  if constexpr (kHasValue<Adapter>) {
    using Value = typename Adapter::Value;
    const auto describe = [](auto& a) -> decltype(a.describe(std::declval<Description<Value>&>())) {
    };
    const auto constant = [](auto& a) -> decltype(a.make_constant(Type{}, Slice<Wide>{})) {
      return {};
    };
    const auto instruction = [](auto& a) -> decltype(a.make_instruction(NewInstruction<Value>{})) {
      return {};
    };
    const auto set_flags = [](auto& a) -> decltype(a.set_flags(Value{}, FlagSet{})) {};
    const auto replace = [](auto& a) -> decltype(a.replace(Value{}, Value{})) {};
    const auto erase = [](auto& a) -> decltype(a.erase(Value{})) {};
    constexpr bool kFound[] = {kHas<decltype(describe), Adapter>,
                               kHas<decltype(constant), Adapter, Value>,
                               kHas<decltype(instruction), Adapter, Value>,
                               kHas<decltype(set_flags), Adapter>,
                               kHas<decltype(replace), Adapter>,
                               kHas<decltype(erase), Adapter>};
    static_assert(kFound[0], "the adapter needs: void describe(Description<Value>&)");
    static_assert(kFound[1], "the adapter needs: Value make_constant(Type, Slice<Wide>)");
    static_assert(kFound[2],
                  "the adapter needs: Value make_instruction(const NewInstruction<Value>&)");
    static_assert(kFound[3], "the adapter needs: void set_flags(Value, FlagSet)");
    static_assert(kFound[4], "the adapter needs: void replace(Value, Value)");
    static_assert(kFound[5], "the adapter needs: void erase(Value)");
    return kFound[0] && kFound[1] && kFound[2] && kFound[3] && kFound[4] && kFound[5];
  }
  return false;
}

}  // namespace detail
}  // namespace surefold::runtime
