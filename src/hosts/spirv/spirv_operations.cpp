#include "hosts/spirv/spirv_operations.hpp"

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/OpenCL.std.h>

#include <spirv/unified1/spirv.hpp>

namespace surefold::spirv {

std::span<const Encoding> encodings() {
  using enum Set;
  using enum Typing;
  static constexpr Encoding kAll[] = {
      {"iadd", Core, spv::OpIAdd},
      {"isub", Core, spv::OpISub},
      {"imul", Core, spv::OpIMul},
      {"ineg", Core, spv::OpSNegate},
      {"udiv", Core, spv::OpUDiv, Unsigned},
      {"umod", Core, spv::OpUMod, Unsigned},
      {"idiv", Core, spv::OpSDiv},
      {"irem", Core, spv::OpSRem},
      {"imod", Core, spv::OpSMod},
      {"iand", Core, spv::OpBitwiseAnd},
      {"ior", Core, spv::OpBitwiseOr},
      {"ixor", Core, spv::OpBitwiseXor},
      {"inot", Core, spv::OpNot},
      {"ishl", Core, spv::OpShiftLeftLogical},
      {"ushr", Core, spv::OpShiftRightLogical},
      {"ishr", Core, spv::OpShiftRightArithmetic},
      {"ieq", Core, spv::OpIEqual},
      {"ine", Core, spv::OpINotEqual},
      {"ult", Core, spv::OpULessThan},
      {"uge", Core, spv::OpUGreaterThanEqual},
      {"ilt", Core, spv::OpSLessThan},
      {"ige", Core, spv::OpSGreaterThanEqual},
      {"ult", Core, spv::OpUGreaterThan, Loose, true},
      {"uge", Core, spv::OpULessThanEqual, Loose, true},
      {"ilt", Core, spv::OpSGreaterThan, Loose, true},
      {"ige", Core, spv::OpSLessThanEqual, Loose, true},
      {"select", Core, spv::OpSelect, Strict},
      {"zext", Core, spv::OpUConvert, Widen},
      {"sext", Core, spv::OpSConvert, Widen},
      {"trunc", Core, spv::OpSConvert, Narrow},
      {"trunc", Core, spv::OpUConvert, Narrow},
      {"bitcast", Core, spv::OpBitcast},
      {"popcount", Core, spv::OpBitCount},
      {"bitreverse", Core, spv::OpBitReverse, Strict},
      {"ubitfield_extract", Core, spv::OpBitFieldUExtract, Field},
      {"ibitfield_extract", Core, spv::OpBitFieldSExtract, Field},
      {"bitfield_insert", Core, spv::OpBitFieldInsert, Field},
      {"iand", Logical, spv::OpLogicalAnd},
      {"ior", Logical, spv::OpLogicalOr},
      {"inot", Logical, spv::OpLogicalNot},
      {"ieq", Logical, spv::OpLogicalEqual},
      {"ine", Logical, spv::OpLogicalNotEqual},
      {"ixor", Logical, spv::OpLogicalNotEqual},
      {"select", Logical, spv::OpSelect, Strict},
      {"umin", Glsl, GLSLstd450UMin, Strict},
      {"umax", Glsl, GLSLstd450UMax, Strict},
      {"imin", Glsl, GLSLstd450SMin, Strict},
      {"imax", Glsl, GLSLstd450SMax, Strict},
      {"iabs", Glsl, GLSLstd450SAbs, Strict},
      {"isign", Glsl, GLSLstd450SSign, Strict},
      {"find_lsb", Glsl, GLSLstd450FindILsb},
      {"ifind_msb", Glsl, GLSLstd450FindSMsb},
      {"ufind_msb", Glsl, GLSLstd450FindUMsb},
      {"umin", OpenCl, OpenCLLIB::UMin},
      {"umax", OpenCl, OpenCLLIB::UMax},
      {"imin", OpenCl, OpenCLLIB::SMin},
      {"imax", OpenCl, OpenCLLIB::SMax},
      {"iabs", OpenCl, OpenCLLIB::SAbs},
      {"clz", OpenCl, OpenCLLIB::Clz},
      {"ctz", OpenCl, OpenCLLIB::Ctz},
      {"popcount", OpenCl, OpenCLLIB::Popcount},
      {"urol", OpenCl, OpenCLLIB::Rotate},
      {"umul_high", OpenCl, OpenCLLIB::UMul_hi},
      {"imul_high", OpenCl, OpenCLLIB::SMul_hi},
      {"uadd_sat", OpenCl, OpenCLLIB::UAdd_sat},
      {"usub_sat", OpenCl, OpenCLLIB::USub_sat},
      {"iadd_sat", OpenCl, OpenCLLIB::SAdd_sat},
      {"isub_sat", OpenCl, OpenCLLIB::SSub_sat},
      {"bitfield_select", OpenCl, OpenCLLIB::Bitselect, Loose, true},
  };
  return kAll;
}

}  // namespace surefold::spirv
