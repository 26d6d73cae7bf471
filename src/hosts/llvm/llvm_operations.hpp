// The operations of the `llvm` dialect that LLVM has, and how it writes each.
#pragma once

#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Instruction.h>
#include <llvm/IR/Intrinsics.h>

namespace surefold::llvm_host {

enum class Syntax {
  Plain,      // the code is an opcode
  Compare,    // a predicate
  Intrinsic,  // an intrinsic
  Flagged,    // an intrinsic whose second argument stands for a flag
  Rotate,     // a funnel shift of a value with itself
  Not,
  Negate,
};

struct LlvmOperation {
  const char* name;
  Syntax syntax;
  unsigned code;
};

inline constexpr LlvmOperation kOperations[] = {
    {"inot", Syntax::Not, llvm::Instruction::Xor},
    {"ineg", Syntax::Negate, llvm::Instruction::Sub},
    {"iadd", Syntax::Plain, llvm::Instruction::Add},
    {"isub", Syntax::Plain, llvm::Instruction::Sub},
    {"imul", Syntax::Plain, llvm::Instruction::Mul},
    {"udiv", Syntax::Plain, llvm::Instruction::UDiv},
    {"idiv", Syntax::Plain, llvm::Instruction::SDiv},
    {"umod", Syntax::Plain, llvm::Instruction::URem},
    {"irem", Syntax::Plain, llvm::Instruction::SRem},
    {"ishl", Syntax::Plain, llvm::Instruction::Shl},
    {"ushr", Syntax::Plain, llvm::Instruction::LShr},
    {"ishr", Syntax::Plain, llvm::Instruction::AShr},
    {"iand", Syntax::Plain, llvm::Instruction::And},
    {"ior", Syntax::Plain, llvm::Instruction::Or},
    {"ixor", Syntax::Plain, llvm::Instruction::Xor},
    {"fadd", Syntax::Plain, llvm::Instruction::FAdd},
    {"fsub", Syntax::Plain, llvm::Instruction::FSub},
    {"fmul", Syntax::Plain, llvm::Instruction::FMul},
    {"fdiv", Syntax::Plain, llvm::Instruction::FDiv},
    {"fneg", Syntax::Plain, llvm::Instruction::FNeg},
    {"zext", Syntax::Plain, llvm::Instruction::ZExt},
    {"sext", Syntax::Plain, llvm::Instruction::SExt},
    {"trunc", Syntax::Plain, llvm::Instruction::Trunc},
    {"select", Syntax::Plain, llvm::Instruction::Select},
    {"freeze", Syntax::Plain, llvm::Instruction::Freeze},
    {"ieq", Syntax::Compare, llvm::CmpInst::ICMP_EQ},
    {"ine", Syntax::Compare, llvm::CmpInst::ICMP_NE},
    {"ult", Syntax::Compare, llvm::CmpInst::ICMP_ULT},
    {"uge", Syntax::Compare, llvm::CmpInst::ICMP_UGE},
    {"ilt", Syntax::Compare, llvm::CmpInst::ICMP_SLT},
    {"ige", Syntax::Compare, llvm::CmpInst::ICMP_SGE},
    {"feq", Syntax::Compare, llvm::CmpInst::FCMP_OEQ},
    {"fne", Syntax::Compare, llvm::CmpInst::FCMP_UNE},
    {"flt", Syntax::Compare, llvm::CmpInst::FCMP_OLT},
    {"fge", Syntax::Compare, llvm::CmpInst::FCMP_OGE},
    {"urol", Syntax::Rotate, llvm::Intrinsic::fshl},
    {"uror", Syntax::Rotate, llvm::Intrinsic::fshr},
    {"iabs", Syntax::Flagged, llvm::Intrinsic::abs},
    {"clz", Syntax::Flagged, llvm::Intrinsic::ctlz},
    {"ctz", Syntax::Flagged, llvm::Intrinsic::cttz},
    {"umin", Syntax::Intrinsic, llvm::Intrinsic::umin},
    {"umax", Syntax::Intrinsic, llvm::Intrinsic::umax},
    {"imin", Syntax::Intrinsic, llvm::Intrinsic::smin},
    {"imax", Syntax::Intrinsic, llvm::Intrinsic::smax},
    {"uadd_sat", Syntax::Intrinsic, llvm::Intrinsic::uadd_sat},
    {"usub_sat", Syntax::Intrinsic, llvm::Intrinsic::usub_sat},
    {"iadd_sat", Syntax::Intrinsic, llvm::Intrinsic::sadd_sat},
    {"isub_sat", Syntax::Intrinsic, llvm::Intrinsic::ssub_sat},
    {"popcount", Syntax::Intrinsic, llvm::Intrinsic::ctpop},
    {"bswap", Syntax::Intrinsic, llvm::Intrinsic::bswap},
    {"bitreverse", Syntax::Intrinsic, llvm::Intrinsic::bitreverse},
    {"fshl", Syntax::Intrinsic, llvm::Intrinsic::fshl},
    {"fshr", Syntax::Intrinsic, llvm::Intrinsic::fshr},
    {"fabs", Syntax::Intrinsic, llvm::Intrinsic::fabs},
};

}  // namespace surefold::llvm_host
