package org.cruller.backend.frontend;

import org.cruller.backend.ir.Atomic;
import org.cruller.backend.ir.Op;
import org.jspecify.annotations.Nullable;

/** LLVM's names for what is a single operation of the IR. */
final class Opcodes {
    private Opcodes() {}

    static @Nullable Op binary(String opcode) {
        return switch (opcode) {
            case "add" -> Op.ADD;
            case "sub" -> Op.SUB;
            case "mul" -> Op.MUL;
            case "sdiv" -> Op.SDIV;
            case "udiv" -> Op.UDIV;
            case "srem" -> Op.SREM;
            case "urem" -> Op.UREM;
            case "and" -> Op.AND;
            case "or" -> Op.OR;
            case "xor" -> Op.XOR;
            case "shl" -> Op.SHL;
            case "lshr" -> Op.LSHR;
            case "ashr" -> Op.ASHR;
            case "fadd" -> Op.FADD;
            case "fsub" -> Op.FSUB;
            case "fmul" -> Op.FMUL;
            case "fdiv" -> Op.FDIV;
            case "frem" -> Op.FREM;
            default -> null;
        };
    }

    static @Nullable Op cast(String opcode) {
        return switch (opcode) {
            case "trunc" -> Op.TRUNCATE;
            case "zext" -> Op.ZERO_EXTEND;
            case "sext" -> Op.SIGN_EXTEND;
            case "fptrunc" -> Op.REAL_TRUNCATE;
            case "fpext" -> Op.REAL_EXTEND;
            case "fptosi" -> Op.REAL_TO_SIGNED;
            case "fptoui" -> Op.REAL_TO_UNSIGNED;
            case "sitofp" -> Op.SIGNED_TO_REAL;
            case "uitofp" -> Op.UNSIGNED_TO_REAL;
            case "bitcast", "addrspacecast", "ptrtoint", "inttoptr" -> Op.BITCAST;
            default -> null;
        };
    }

    static @Nullable Atomic atomic(String operation) {
        return switch (operation) {
            case "xchg" -> Atomic.EXCHANGE;
            case "add" -> Atomic.ADD;
            case "sub" -> Atomic.SUB;
            case "and" -> Atomic.AND;
            case "or" -> Atomic.OR;
            case "xor" -> Atomic.XOR;
            case "min" -> Atomic.SMIN;
            case "max" -> Atomic.SMAX;
            case "umin" -> Atomic.UMIN;
            case "umax" -> Atomic.UMAX;
            default -> null;
        };
    }

    /** The operation of an intrinsic that takes the same operands. */
    static @Nullable Op intrinsic(String name) {
        return switch (name) {
            case "fmuladd" -> Op.MAD;
            case "fma" -> Op.FMA;
            case "fabs" -> Op.FABS;
            case "sqrt" -> Op.SQRT;
            case "floor" -> Op.FLOOR;
            case "ceil" -> Op.CEIL;
            case "trunc" -> Op.ROUND_TO_ZERO;
            case "rint", "nearbyint", "roundeven" -> Op.ROUND_TO_EVEN;
            case "copysign" -> Op.COPY_SIGN;
            case "minnum", "minimumnum" -> Op.FMIN;
            case "maxnum", "maximumnum" -> Op.FMAX;
            case "smin" -> Op.SMIN;
            case "smax" -> Op.SMAX;
            case "umin" -> Op.UMIN;
            case "umax" -> Op.UMAX;
            case "sadd.sat" -> Op.SADD_SAT;
            case "uadd.sat" -> Op.UADD_SAT;
            case "ssub.sat" -> Op.SSUB_SAT;
            case "usub.sat" -> Op.USUB_SAT;
            case "ctpop" -> Op.POPCOUNT;
            case "bswap" -> Op.BYTE_SWAP;
            case "bitreverse" -> Op.BIT_REVERSE;
            case "fshl" -> Op.FUNNEL_LEFT;
            case "fshr" -> Op.FUNNEL_RIGHT;
            default -> null;
        };
    }
}
