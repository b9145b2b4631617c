package org.cruller.backend.builtins;

import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;

/**
 * Conversions between scalars. The host always rounds to nearest, so a directed rounding converts back to see which
 * way that went, and moves to the neighbour if it was the wrong one.
 */
final class Conversions {
    private enum Rounding {
        DEFAULT,
        NEAREST_EVEN,
        TO_ZERO,
        UP,
        DOWN
    }

    private static final int FLOAT_FRACTION_BITS = 23;
    private static final int HALF_FRACTION_BITS = 10;
    private static final float LEAST_NORMAL_HALF = 0x1p-14f;
    private static final float GREATEST_HALF = 65504;

    private final Code code;
    private final Rounding rounding;

    /** Conversions that round as the end of the function's name says. */
    Conversions(Code code, String function) {
        this.code = code;
        this.rounding = switch (function.substring(function.lastIndexOf('_') + 1)) {
            case "rte" -> Rounding.NEAREST_EVEN;
            case "rtz" -> Rounding.TO_ZERO;
            case "rtp" -> Rounding.UP;
            case "rtn" -> Rounding.DOWN;
            default -> Rounding.DEFAULT;
        };
    }

    Value expand(Call call) {
        Value x = call.argument(0);
        Type target = call.result();
        boolean fromReal = x.type() instanceof Type.Real;
        if (target instanceof Type.Real) {
            return fromReal ? realToReal(x, target) : integerToReal(x, call.signed(), target);
        }
        boolean toSigned = !call.name().startsWith("convert_u");
        boolean saturate = call.name().contains("_sat");
        if (fromReal) {
            Value whole = roundToInteger(code.promote(x));
            return saturate ? saturateReal(whole, target, toSigned) : truncate(whole, target, toSigned);
        }
        return code.resize(saturate ? saturateInteger(x, call.signed(), target, toSigned) : x, target, call.signed());
    }

    Value realToReal(Value x, Type target) {
        int bits = x.type().bits();
        if (bits <= target.bits()) {
            return bits == target.bits() ? x : code.convert(Op.REAL_EXTEND, x, target);
        }
        if (bits == 64 && target.bits() == 16) {
            // Rounding to odd on the way keeps the second rounding from seeing a tie where there was none.
            Value cut = narrow(x, Type.F32, Rounding.TO_ZERO);
            Value inexact = code.compare(Comparison.FONE, code.convert(Op.REAL_EXTEND, cut, Type.F64), x);
            Value odd = code.apply(Op.OR, code.bits(cut), code.resize(inexact, Type.I32, false));
            return narrow(code.bitcast(odd, Type.F32), target, rounding);
        }
        return narrow(x, target, rounding);
    }

    private Value narrow(Value x, Type target, Rounding mode) {
        if (target.bits() == 16 && isDirected(mode)) {
            return code.convert(Op.REAL_TRUNCATE, roundToHalf(x), target);
        }
        Value nearest = code.convert(Op.REAL_TRUNCATE, x, target);
        if (!isDirected(mode)) {
            return nearest;
        }
        Value back = code.convert(Op.REAL_EXTEND, nearest, x.type());
        return direct(nearest, code.compare(Comparison.FOGT, back, x), code.compare(Comparison.FOLT, back, x), mode);
    }

    /** Rounds a float to a whole number of a half's steps. Comparing halves would mix narrow and wide lanes. */
    private Value roundToHalf(Value x) {
        Value exponent = code.apply(Op.AND, code.bits(x), Float.floatToIntBits(Float.POSITIVE_INFINITY));
        exponent = code.apply(Op.SMAX, exponent, Float.floatToIntBits(LEAST_NORMAL_HALF));
        Value step = code.apply(Op.SUB, exponent, HALF_FRACTION_BITS << FLOAT_FRACTION_BITS);
        Value perStep = code.apply(Op.SUB, Constant.i32(2 * Float.floatToIntBits(1)), step);
        Value steps = code.apply(Op.FMUL, x, code.bitcast(perStep, Type.F32));
        steps = rounding == Rounding.TO_ZERO ? code.apply(Op.ROUND_TO_ZERO, steps) : roundToInteger(steps);
        Value rounded = code.apply(Op.FMUL, steps, code.bitcast(step, Type.F32));
        if (rounding != Rounding.UP) {
            rounded = keepFinite(rounded, Comparison.FOGT, GREATEST_HALF);
        }
        return rounding == Rounding.DOWN ? rounded : keepFinite(rounded, Comparison.FOLT, -GREATEST_HALF);
    }

    private Value keepFinite(Value x, Comparison beyond, float limit) {
        Value last = Constant.real(Type.F32, limit);
        Value infinity = Constant.real(Type.F32, limit * Double.POSITIVE_INFINITY);
        Value overflows = code.apply(Op.AND, code.compare(beyond, x, last), code.compare(beyond, infinity, x));
        return code.select(overflows, last, x);
    }

    private Value integerToReal(Value x, boolean signed, Type target) {
        if (target.bits() == 16) {
            return narrow(integerToReal(x, signed, Type.F32), target, rounding);
        }
        Value nearest = code.convert(signed ? Op.SIGNED_TO_REAL : Op.UNSIGNED_TO_REAL, x, target);
        if (!isDirected(rounding) || x.type().bits() < target.bits()) {
            return nearest;
        }
        Value beyond = beyondRange(nearest, x.type(), signed);
        Value back = truncate(nearest, x.type(), signed);
        Value above = code.compare(signed ? Comparison.SGT : Comparison.UGT, back, x);
        Value below = code.compare(signed ? Comparison.SLT : Comparison.ULT, back, x);
        return direct(nearest, code.apply(Op.OR, beyond, above), code.select(beyond, Constant.FALSE, below), rounding);
    }

    /** Corrects a real that lies above or below the exact value. Adding 1 to its bits moves it away from zero. */
    private Value direct(Value nearest, Value above, Value below, Rounding mode) {
        Value bits = code.bits(nearest);
        Value negative = code.compare(Comparison.SLT, bits, 0);
        Value inward = code.apply(Op.SUB, bits, 1);
        Value outward = code.apply(Op.ADD, bits, 1);
        Value directed =
                switch (mode) {
                    case UP -> code.select(below, code.select(negative, inward, outward), bits);
                    case DOWN -> code.select(above, code.select(negative, outward, inward), bits);
                    default -> code.select(code.select(negative, below, above), inward, bits);
                };
        return code.bitcast(directed, nearest.type());
    }

    private Value roundToInteger(Value x) {
        return switch (rounding) {
            case DEFAULT, TO_ZERO -> x;
            case NEAREST_EVEN -> code.apply(Op.ROUND_TO_EVEN, x);
            case UP -> code.apply(Op.CEIL, x);
            case DOWN -> code.apply(Op.FLOOR, x);
        };
    }

    private Value truncate(Value x, Type target, boolean signed) {
        return target.bits() < 32
                ? code.resize(code.convert(Op.REAL_TO_SIGNED, x, Type.I32), target, signed)
                : code.convert(signed ? Op.REAL_TO_SIGNED : Op.REAL_TO_UNSIGNED, x, target);
    }

    private Value saturateReal(Value x, Type target, boolean signed) {
        Value least = Constant.real(x.type(), (double) least(target, signed));
        Value raised = code.select(code.compare(Comparison.FOGT, x, least), x, least);
        if (signed) {
            raised = code.select(code.compare(Comparison.FUNO, x, x), Constant.zero(x.type()), raised);
        }
        if (target.bits() < x.type().bits()) {
            Value greatest = Constant.real(x.type(), (double) greatest(target, signed));
            Value inRange = code.select(code.compare(Comparison.FOLT, raised, greatest), raised, greatest);
            return truncate(inRange, target, signed);
        }
        // The real type cannot hold the greatest integer.
        Value greatest = new Constant(target, greatest(target, signed));
        return code.select(beyondRange(x, target, signed), greatest, truncate(raised, target, signed));
    }

    private Value beyondRange(Value x, Type integer, boolean signed) {
        return code.compare(Comparison.FOGE, x, Constant.real(x.type(), Math.scalb(1.0, valueBits(integer, signed))));
    }

    private Value saturateInteger(Value x, boolean signed, Type target, boolean toSigned) {
        Value clamped = x;
        if (least(x.type(), signed) < least(target, toSigned)) {
            clamped = code.apply(Op.SMAX, clamped, least(target, toSigned));
        }
        if (valueBits(x.type(), signed) > valueBits(target, toSigned)) {
            clamped = code.apply(signed ? Op.SMIN : Op.UMIN, clamped, greatest(target, toSigned));
        }
        return clamped;
    }

    private static boolean isDirected(Rounding mode) {
        return mode != Rounding.DEFAULT && mode != Rounding.NEAREST_EVEN;
    }

    private static int valueBits(Type integer, boolean signed) {
        return integer.bits() - (signed ? 1 : 0);
    }

    private static long least(Type integer, boolean signed) {
        return signed ? -1L << (integer.bits() - 1) : 0;
    }

    private static long greatest(Type integer, boolean signed) {
        return -1L >>> (64 - valueBits(integer, signed));
    }
}
