#pragma once

#include <array>
#include <string_view>
#include <utility>

namespace surefold {

// An operation, and what LLVM calls it. `@` marks an intrinsic.
inline constexpr auto kLlvmSpellings =
    std::to_array<std::pair<std::string_view, std::string_view>>({
        {"iadd", "add"},
        {"isub", "sub"},
        {"imul", "mul"},
        {"iand", "and"},
        {"ior", "or"},
        {"ixor", "xor"},
        {"ishl", "shl"},
        {"ushr", "lshr"},
        {"ishr", "ashr"},
        {"udiv", "udiv"},
        {"idiv", "sdiv"},
        {"umod", "urem"},
        {"irem", "srem"},
        {"ieq", "icmp eq"},
        {"ine", "icmp ne"},
        {"ult", "icmp ult"},
        {"uge", "icmp uge"},
        {"ilt", "icmp slt"},
        {"ige", "icmp sge"},
        {"select", "select"},
        {"zext", "zext"},
        {"sext", "sext"},
        {"trunc", "trunc"},
        {"freeze", "freeze"},
        {"umin", "@umin"},
        {"umax", "@umax"},
        {"imin", "@smin"},
        {"imax", "@smax"},
        {"iabs", "@abs"},
        {"popcount", "@ctpop"},
        {"clz", "@ctlz"},
        {"ctz", "@cttz"},
        {"bswap", "@bswap"},
        {"bitreverse", "@bitreverse"},
        {"fshl", "@fshl"},
        {"fshr", "@fshr"},
        {"uadd_sat", "@uadd.sat"},
        {"usub_sat", "@usub.sat"},
        {"iadd_sat", "@sadd.sat"},
        {"isub_sat", "@ssub.sat"},
        {"bitcast", "bitcast"},
        {"fadd", "fadd"},
        {"fsub", "fsub"},
        {"fmul", "fmul"},
        {"fdiv", "fdiv"},
        {"fneg", "fneg"},
        {"feq", "fcmp oeq"},
        {"fne", "fcmp une"},
        {"flt", "fcmp olt"},
        {"fge", "fcmp oge"},
        {"i2f", "sitofp"},
        {"u2f", "uitofp"},
        {"f2i", "fptosi"},
        {"f2u", "fptoui"},
        {"fabs", "@fabs"},
        {"fsqrt", "@sqrt"},
        {"ffma", "@fma"},
        {"ffloor", "@floor"},
        {"fceil", "@ceil"},
        {"ftrunc", "@trunc"},
    });

}  // namespace surefold
