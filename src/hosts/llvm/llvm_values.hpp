// Types, constants and flags, between LLVM and the runtime.
#pragma once

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>

#include "llvm_pass.hpp"

namespace surefold::llvm_host {

inline constexpr FlagSet kNsw = llvm_pass::kTables.find_flag("nsw");
inline constexpr FlagSet kNuw = llvm_pass::kTables.find_flag("nuw");
inline constexpr FlagSet kExact = llvm_pass::kTables.find_flag("exact");
inline constexpr FlagSet kDisjoint = llvm_pass::kTables.find_flag("disjoint");
inline constexpr FlagSet kNonNegative = llvm_pass::kTables.find_flag("nneg");
inline constexpr FlagSet kZeroIsPoison = llvm_pass::kTables.find_flag("zero_poison");
inline constexpr FlagSet kNsz = llvm_pass::kTables.find_flag("nsz");
inline constexpr FlagSet kNoNans = llvm_pass::kTables.find_flag("nnan");
inline constexpr FlagSet kNoInfinities = llvm_pass::kTables.find_flag("ninf");
// Any other source of poison, such as `samesign` or a `range`. No rule writes this flag, so the
// pass drops it wherever it drops the rest.
inline constexpr FlagSet kOtherPoison = FlagSet{1} << 30;
static_assert(llvm_pass::kTables.flag_names.size <= 30);

// Void for a type that no rule can be about.
inline Type type_of(const llvm::Type* type) {
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  const unsigned lanes = vector != nullptr ? vector->getNumElements() : 1;
  if (vector != nullptr) type = vector->getElementType();
  if (vector != nullptr && (lanes < 2 || lanes > kMaxLanes)) return {};
  if (type->isIntegerTy() && type->getIntegerBitWidth() <= kMaxWidth) {
    return Type::integer(type->getIntegerBitWidth()).with_lanes(lanes);
  }
  const bool is_float = type->isHalfTy() || type->isFloatTy() || type->isDoubleTy();
  return is_float ? Type::floating(type->getScalarSizeInBits()).with_lanes(lanes) : Type{};
}

inline llvm::Type* llvm_type(llvm::LLVMContext& context, Type type) {
  llvm::Type* element = type.kind == TypeKind::Int ? llvm::IntegerType::get(context, type.width)
                        : type.width == 16         ? llvm::Type::getHalfTy(context)
                        : type.width == 32         ? llvm::Type::getFloatTy(context)
                                                   : llvm::Type::getDoubleTy(context);
  return type.is_vector() ? llvm::FixedVectorType::get(element, type.lanes) : element;
}

// Fails on poison, undef and constant expressions, in any lane.
inline bool read_lanes(const llvm::Constant& constant, Type type, Wide* lanes) {
  const auto bits = [](const llvm::APInt& value) {
    return join_halves(value.getNumWords() > 1 ? value.getRawData()[1] : 0, value.getRawData()[0]);
  };
  for (unsigned i = 0; i < type.lanes; ++i) {
    const llvm::Constant* lane = type.is_vector() ? constant.getAggregateElement(i) : &constant;
    if (const auto* integer = llvm::dyn_cast_or_null<llvm::ConstantInt>(lane)) {
      lanes[i] = bits(integer->getValue());
    } else if (const auto* number = llvm::dyn_cast_or_null<llvm::ConstantFP>(lane)) {
      lanes[i] = bits(number->getValueAPF().bitcastToAPInt());
    } else {
      return false;
    }
  }
  return true;
}

inline llvm::Constant* llvm_constant(llvm::LLVMContext& context, Type type,
                                     runtime::Slice<Wide> lanes) {
  llvm::SmallVector<llvm::Constant*, 4> made;
  for (const Wide lane : lanes) {
    const std::uint64_t words[] = {low_half(lane), high_half(lane)};
    const llvm::APInt bits(type.width, words);
    if (type.kind == TypeKind::Int) {
      made.push_back(llvm::ConstantInt::get(context, bits));
    } else {
      const llvm::fltSemantics& format = llvm_type(context, type.element())->getFltSemantics();
      made.push_back(llvm::ConstantFP::get(context, llvm::APFloat(format, bits)));
    }
  }
  return type.is_vector() ? llvm::ConstantVector::get(made) : made[0];
}

constexpr FlagSet flag_if(bool condition, FlagSet flag) { return condition ? flag : 0; }

inline bool has_wrap_flags(const llvm::Instruction& instruction) {
  return llvm::isa<llvm::OverflowingBinaryOperator>(instruction) ||
         (LLVM_VERSION_MAJOR >= 19 && llvm::isa<llvm::TruncInst>(instruction));
}

// The flag that the second argument of `abs`, `ctlz` or `cttz` stands for, or 0.
inline FlagSet argument_flag(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  const llvm::Intrinsic::ID id = call != nullptr ? call->getIntrinsicID() : llvm::Intrinsic::ID{};
  return flag_if(id == llvm::Intrinsic::abs, kNsw) |
         flag_if(id == llvm::Intrinsic::ctlz || id == llvm::Intrinsic::cttz, kZeroIsPoison);
}

inline FlagSet read_flags(const llvm::Instruction& instruction) {
  FlagSet flags = 0;
  if (const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction)) {
    const FlagSet flag = argument_flag(instruction);
    flags = flag_if(!call->getAttributes().isEmpty() || call->hasMetadataOtherThanDebugLoc(),
                    kOtherPoison) |
            flag_if(flag != 0 && !llvm::cast<llvm::Constant>(call->getArgOperand(1))->isNullValue(),
                    flag);
  }
  if (instruction.getRawSubclassOptionalData() == 0) return flags;
  if (llvm::isa<llvm::FPMathOperator>(instruction)) {
    return flags | flag_if(instruction.hasNoSignedZeros(), kNsz) |
           flag_if(instruction.hasNoNaNs(), kNoNans) |
           flag_if(instruction.hasNoInfs(), kNoInfinities) |
           flag_if(instruction.isFast(), runtime::kApproxFlag);
  }
  if (has_wrap_flags(instruction)) {
    return flag_if(instruction.hasNoSignedWrap(), kNsw) |
           flag_if(instruction.hasNoUnsignedWrap(), kNuw);
  }
  // Each of these has a single flag.
  if (llvm::isa<llvm::PossiblyExactOperator>(instruction)) return kExact;
  if (instruction.getOpcode() == llvm::Instruction::Or) return kDisjoint;
  return llvm::isa<llvm::ZExtInst>(instruction) ? kNonNegative : kOtherPoison;
}

// Leaves the instruction with these flags and no others. One that this LLVM lacks is left off.
inline void write_flags(llvm::Instruction& instruction, FlagSet flags) {
  const auto has = [&](FlagSet flag) { return (flags & flag) != 0; };
  if (!has(kOtherPoison)) instruction.dropPoisonGeneratingFlags();
  if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction)) {
    if (!has(kOtherPoison)) {
      call->setAttributes({});
      call->dropUnknownNonDebugMetadata();
    }
    if (const FlagSet flag = argument_flag(instruction)) {
      call->setArgOperand(1, llvm::ConstantInt::getBool(call->getContext(), has(flag)));
    }
  }
  if (llvm::isa<llvm::FPMathOperator>(instruction)) {
    llvm::FastMathFlags fast;
    fast.setFast(has(runtime::kApproxFlag));
    fast.setNoSignedZeros(has(kNsz));
    fast.setNoNaNs(has(kNoNans));
    fast.setNoInfs(has(kNoInfinities));
    instruction.copyFastMathFlags(fast);
  } else if (has_wrap_flags(instruction)) {
    instruction.setHasNoSignedWrap(has(kNsw));
    instruction.setHasNoUnsignedWrap(has(kNuw));
  } else if (has(kExact)) {
    instruction.setIsExact();
  }
#if LLVM_VERSION_MAJOR >= 18
  if (has(kDisjoint)) llvm::cast<llvm::PossiblyDisjointInst>(instruction).setIsDisjoint(true);
  if (has(kNonNegative)) instruction.setNonNeg();
#endif
}

}  // namespace surefold::llvm_host
