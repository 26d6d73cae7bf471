#include "synth/constants.hpp"

#include <algorithm>

namespace surefold {
namespace {

constexpr std::size_t kMostOwnConstants = 6;

class Pool {
 public:
  Pool(Type type, Tier tier, std::vector<PoolConstant>& all)
      : type_(type), tier_(tier), all_(all) {}

  void operands(Tier from, std::initializer_list<Wide> values) {
    for (const Wide value : values) entry(value).is_operand |= is_on(from);
  }

  void count(Tier from, Wide value) {
    if (value > 0 && value < type_.width) entry(value).is_count |= is_on(from);
  }

  void for_last_instruction(Wide value) { entry(value); }

 private:
  bool is_on(Tier from) const {
    return from == Tier::Fields ? tier_ == from || tier_ == Tier::Large : tier_ >= from;
  }

  PoolConstant& entry(Wide value) {
    value &= ones(type_.width);
    const auto found = std::ranges::find_if(all_, [&](const PoolConstant& known) {
      return known.type == type_ && known.value == value;
    });
    return found != all_.end() ? *found : all_.emplace_back(PoolConstant{type_, value});
  }

  Type type_;
  Tier tier_;
  std::vector<PoolConstant>& all_;
};

std::vector<Wide> own_constants(const Code& code) {
  std::vector<Wide> values;
  for (const CodeNode& node : code.nodes) {
    if (node.kind == CodeNode::Kind::Constant && values.size() < kMostOwnConstants) {
      values.push_back(sign_extend(node.value, node.type.width));
    }
  }
  return values;
}

}  // namespace

std::vector<PoolConstant> constant_pool(const Specification& specification,
                                        std::span<const Type> types, Tier tier) {
  std::vector<PoolConstant> all;
  for (const Type type : types) {
    if (type.width == 1) continue;
    const unsigned width = type.width;
    const Wide low_in_each_byte = ~Wide{0} / 0xff;
    Pool pool(type, tier, all);
    pool.operands(Tier::Small, {0, 1, ones(width)});
    pool.count(Tier::Small, 1);
    pool.count(Tier::Small, width - 1);
    pool.operands(Tier::Fields, {low_in_each_byte, low_in_each_byte << 7});
    pool.operands(Tier::Large, {2, width - 1, width, ones(width - 1), ~ones(width - 1), 0xff});
    for (const Wide value : own_constants(specification.code())) {
      pool.operands(Tier::Medium, {value});
      pool.count(Tier::Medium, value);
      pool.operands(Tier::Large, {-value, value - 1});
      if (value < width) pool.operands(Tier::Large, {Wide{1} << value, ones(low_half(value))});
    }
    for (unsigned count = 1; count < width; ++count) pool.count(Tier::Large, count);

    if (const std::optional<Wide> offset = specification.result_at_zero())
      pool.operands(Tier::Large, {*offset});

    Wide in_any_result = 0;
    Wide in_every_result = ~Wide{0};
    for (const Sample& sample : specification.samples()) {
      in_any_result |= sample.result;
      in_every_result &= sample.result;
    }
    pool.for_last_instruction(in_any_result);
    pool.for_last_instruction(in_every_result);
  }
  return all;
}

std::string describe(Tier tier) {
  switch (tier) {
    case Tier::None:
    case Tier::Fields: return "no constants";
    case Tier::Small: return "0, 1 and -1, and shifts by 1 and by the width less 1";
    case Tier::Medium: return describe(Tier::Small) + ", and the input's first six constants";
    default:
      return "every shift count, the input's first six constants, and 0, 1, -1, 2, 255, the width, "
             "the width less 1 and the signed limits";
  }
}

}  // namespace surefold
