package org.cruller.backend.gen9.translate;

import static org.cruller.backend.ir.Type.F32;

import org.cruller.backend.codegen.Code;
import org.cruller.backend.codegen.Operand;
import org.cruller.backend.gen9.isa.Condition;
import org.cruller.backend.gen9.isa.DataType;
import org.cruller.backend.gen9.isa.IsaException;
import org.cruller.backend.ir.Type;

/** Turns results into the destination's type, and tests them. */
final class Conversions {
    private final Code code;

    Conversions(Code code) {
        this.code = code;
    }

    /** An integer wraps, unless it is saturated. */
    Operand fromInteger(Operand value, boolean isSigned, DataType to, boolean saturates) {
        Type element = Lanes.element(to);
        if (to.isReal()) {
            Operand real = code.cast(isSigned ? "sitofp" : "uitofp", value, to == DataType.HF ? F32 : element);
            // LLVM's unsigned conversion subtracts, which gives -0 when rounding down.
            return fromReal(isSigned ? real : code.intrinsic("fabs", real), to, saturates);
        }
        Operand clamped = value;
        if (saturates && to.bits() <= value.type().element().bits()) {
            boolean isNarrower = to.bits() < value.type().element().bits();
            long greatest = -1L >>> (Long.SIZE - to.bits() + (to.isSignedInteger() ? 1 : 0));
            if (isSigned && (isNarrower || !to.isSignedInteger())) {
                clamped = code.intrinsic("smax", clamped, value.like(to.isSignedInteger() ? ~greatest : 0));
            }
            if (isNarrower || (!isSigned && to.isSignedInteger())) {
                clamped = code.intrinsic(isSigned ? "smin" : "umin", clamped, value.like(greatest));
            }
        }
        return code.resize(clamped, element, isSigned);
    }

    /** A real is saturated to the range from 0 to 1. An integer is always saturated, and a NaN gives 0. */
    Operand fromReal(Operand value, DataType to, boolean saturates) {
        if (!to.isReal()) {
            return toInteger(value, to);
        }
        Operand clamped = value;
        if (saturates) {
            Operand zero = Lanes.real(value, 0);
            Operand one = Lanes.real(value, 1);
            clamped = code.select(code.compare("ogt", clamped, zero), clamped, zero);
            clamped = code.select(code.compare("olt", clamped, one), clamped, one);
        }
        return resizeReal(clamped, Lanes.element(to));
    }

    Operand resizeReal(Operand value, Type element) {
        int bits = value.type().element().bits();
        return bits == element.bits() ? value : code.cast(bits < element.bits() ? "fpext" : "fptrunc", value, element);
    }

    Operand test(Condition condition, Operand left, Operand right, boolean isSigned) {
        String order = left.type().element() instanceof Type.Real ? "o" : isSigned ? "s" : "u";
        boolean isReal = order.equals("o");
        String predicate =
                switch (condition) {
                    case EQ -> isReal ? "oeq" : "eq";
                    case NE -> isReal ? "une" : "ne";
                    case GT -> order + "gt";
                    case GE -> order + "ge";
                    case LT -> order + "lt";
                    case LE -> order + "le";
                    case UN -> isReal ? "uno" : throwLacking(condition);
                    case NONE, OV, EO -> throwLacking(condition);
                };
        return code.compare(predicate, left, right);
    }

    /** A comparison's destination gets all ones or all zeros. */
    Outcome comparison(Operand holds, DataType to) {
        Operand bits = code.resize(holds, new Type.Int(to.bits()), true);
        return new Outcome(code.bitcast(bits, holds.type().withElement(Lanes.element(to))), holds, null);
    }

    private Operand toInteger(Operand value, DataType to) {
        boolean isSigned = to.isSignedInteger();
        int magnitudeBits = to.bits() - (isSigned ? 1 : 0);
        double limit = Math.scalb(1.0, magnitudeBits);
        Operand least = Lanes.real(value, isSigned ? -limit : 0);
        Operand raised = code.select(code.compare("ogt", value, least), value, least);
        Operand whole = code.cast(isSigned ? "fptosi" : "fptoui", raised, Lanes.element(to));
        Operand greatest = whole.like(-1L >>> (Long.SIZE - magnitudeBits));
        whole = code.select(code.compare("oge", value, Lanes.real(value, limit)), greatest, whole);
        return isSigned ? code.select(code.compare("uno", value, value), whole.like(0), whole) : whole;
    }

    private static String throwLacking(Condition condition) {
        throw new IsaException("the emulator lacks the condition " + condition + " here");
    }
}
