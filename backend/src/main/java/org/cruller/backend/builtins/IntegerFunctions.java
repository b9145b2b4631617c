package org.cruller.backend.builtins;

import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/** The integer functions, on scalars of one signedness. */
final class IntegerFunctions {
    private final Code code;
    private final boolean signed;

    IntegerFunctions(Code code, boolean signed) {
        this.code = code;
        this.signed = signed;
    }

    @Nullable
    Value expand(Call call) {
        Value x = call.argument(0);
        return switch (call.count()) {
            case 1 -> unary(call.name(), x);
            case 2 -> binary(call.name(), x, call.argument(1));
            case 3 -> ternary(call.name(), x, call.argument(1), call.argument(2));
            default -> null;
        };
    }

    private @Nullable Value unary(String name, Value x) {
        return switch (name) {
            case "abs" -> signed ? code.apply(Op.ABS, x) : x;
            case "clz" -> code.apply(Op.CLZ, x);
            case "ctz" -> code.apply(Op.CTZ, x);
            case "popcount" -> code.apply(Op.POPCOUNT, x);
            case "nan" -> quietNan(x);
            default -> null;
        };
    }

    private @Nullable Value binary(String name, Value x, Value y) {
        return switch (name) {
            case "min" -> min(x, y);
            case "max" -> max(x, y);
            case "abs_diff" -> code.apply(Op.SUB, max(x, y), min(x, y));
            case "add_sat" -> code.apply(signed ? Op.SADD_SAT : Op.UADD_SAT, x, y);
            case "sub_sat" -> code.apply(signed ? Op.SSUB_SAT : Op.USUB_SAT, x, y);
            case "hadd" -> code.apply(Op.ADD, code.apply(Op.AND, x, y), shiftRight(code.apply(Op.XOR, x, y), 1));
            case "rhadd" -> code.apply(Op.SUB, code.apply(Op.OR, x, y), shiftRight(code.apply(Op.XOR, x, y), 1));
            case "mul24" -> code.apply(Op.MUL, x, y);
            case "mul_hi" -> multiplyHigh(x, y);
            case "rotate" -> code.apply(Op.FUNNEL_LEFT, x, x, y);
            case "upsample" ->
                code.apply(Op.OR, code.apply(Op.SHL, widen(x), x.type().bits()), widen(y, false));
            default -> null;
        };
    }

    private @Nullable Value ternary(String name, Value x, Value y, Value z) {
        return switch (name) {
            case "clamp" -> min(max(x, y), z);
            case "mad24" -> code.apply(Op.ADD, code.apply(Op.MUL, x, y), z);
            case "mad_hi" -> code.apply(Op.ADD, multiplyHigh(x, y), z);
            case "mad_sat" -> multiplyAddSaturated(x, y, z);
            default -> null;
        };
    }

    private Value quietNan(Value payload) {
        Type real = new Type.Real(payload.type().bits());
        return code.bitcast(
                code.apply(Op.OR, payload, Constant.real(real, Double.NaN).bits()), real);
    }

    private Value multiplyHigh(Value x, Value y) {
        int bits = x.type().bits();
        if (bits < 64) {
            return code.resize(shiftRight(code.apply(Op.MUL, widen(x), widen(y)), bits), x.type(), signed);
        }
        Value high = code.apply(Op.UMUL_HIGH, x, y);
        // Read as unsigned, a negative factor is 2^64 too large.
        Value excess = code.apply(Op.ADD, code.apply(Op.AND, extension(x), y), code.apply(Op.AND, extension(y), x));
        return code.apply(Op.SUB, high, excess);
    }

    /** Forms the sum in two words; it fits if the high one only extends the low one. */
    private Value multiplyAddSaturated(Value x, Value y, Value z) {
        Type type = x.type();
        Value low = code.apply(Op.ADD, code.apply(Op.MUL, x, y), z);
        Value carry = code.resize(code.compare(Comparison.ULT, low, z), type, false);
        Value high = code.apply(Op.ADD, code.apply(Op.ADD, multiplyHigh(x, y), extension(z)), carry);
        Value limit = code.apply(Op.XOR, extension(high), signed ? (1L << (type.bits() - 1)) - 1 : -1);
        return code.select(code.compare(Comparison.EQ, high, extension(low)), low, limit);
    }

    /** The word that lies above x when it is widened. */
    private Value extension(Value x) {
        return signed ? shiftRight(x, x.type().bits() - 1) : Constant.zero(x.type());
    }

    private Value widen(Value x) {
        return widen(x, signed);
    }

    private Value widen(Value x, boolean keepSign) {
        return code.resize(x, new Type.Int(2 * x.type().bits()), keepSign);
    }

    private Value shiftRight(Value x, int count) {
        return code.apply(signed ? Op.ASHR : Op.LSHR, x, count);
    }

    private Value min(Value x, Value y) {
        return code.apply(signed ? Op.SMIN : Op.UMIN, x, y);
    }

    private Value max(Value x, Value y) {
        return code.apply(signed ? Op.SMAX : Op.UMAX, x, y);
    }
}
