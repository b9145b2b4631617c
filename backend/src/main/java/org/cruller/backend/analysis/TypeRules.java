package org.cruller.backend.analysis;

import java.util.List;
import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.ir.Atomic;
import org.cruller.backend.ir.Combiner;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.ImageField;
import org.cruller.backend.ir.ImageKind;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Pause;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.ir.WorkItem;

/** The operands, result and detail that each operation takes. */
final class TypeRules {
    private final Instruction instruction;
    private final Type type;
    private final int count;

    private TypeRules(Instruction instruction) {
        this.instruction = instruction;
        this.type = instruction.type();
        this.count = instruction.operands().size();
    }

    /** @param returned the function's result */
    static boolean hold(Instruction instruction, Type returned) {
        for (Value operand : instruction.operands()) {
            if (operand.type() instanceof Type.Nothing) {
                return false;
            }
        }
        TypeRules rules = new TypeRules(instruction);
        return rules.typesFit(returned) && rules.detailFits();
    }

    private boolean typesFit(Type returned) {
        boolean isVoid = type instanceof Type.Nothing;
        return switch (instruction.op()) {
            case ADD, SUB, MUL, SDIV, UDIV, SREM, UREM, AND, OR, XOR, SHL, LSHR, ASHR -> isInt(type) && alike(2);
            case SMIN, SMAX, UMIN, UMAX, SADD_SAT, UADD_SAT, SSUB_SAT, USUB_SAT -> isInt(type) && alike(2);
            case UMUL_HIGH -> type.element().equals(Type.I64) && alike(2);
            case ABS, CLZ, CTZ, POPCOUNT, BIT_REVERSE -> isInt(type) && alike(1);
            case BYTE_SWAP -> isInt(type) && alike(1) && type.element().bits() % 16 == 0;
            case FUNNEL_LEFT, FUNNEL_RIGHT -> isInt(type) && alike(3);
            case FADD, FSUB, FMUL, FDIV, FREM, FMIN, FMAX, COPY_SIGN -> isReal(type) && alike(2);
            case FNEG, FABS, SQRT, RSQRT, RSQRT_ESTIMATE -> isReal(type) && alike(1);
            case FLOOR, CEIL, ROUND_TO_ZERO, ROUND_TO_EVEN -> isReal(type) && alike(1);
            case FMA, MAD -> isReal(type) && alike(3);
            case MATH -> isReal(type) && type.element().bits() >= 32 && (alike(1) || alike(2));
            case COMPARE ->
                count == 2 && allAre(operand(0), 1) && type.equals(operand(0).withElement(Type.I1));
            case SELECT ->
                count == 3
                        && allAre(type, 1)
                        && (operand(0).equals(Type.I1) || operand(0).equals(type.withElement(Type.I1)));
            case TRUNCATE -> converts() && isInt(operand(0)) && isInt(type) && growth() < 0;
            case ZERO_EXTEND, SIGN_EXTEND -> converts() && isInt(operand(0)) && isInt(type) && growth() > 0;
            case REAL_TRUNCATE -> converts() && isReal(operand(0)) && isReal(type) && growth() < 0;
            case REAL_EXTEND -> converts() && isReal(operand(0)) && isReal(type) && growth() > 0;
            case REAL_TO_SIGNED, REAL_TO_UNSIGNED -> converts() && isReal(operand(0)) && isInt(type);
            case SIGNED_TO_REAL, UNSIGNED_TO_REAL -> converts() && isInt(operand(0)) && isReal(type);
            case BITCAST -> count == 1 && growth() == 0 && castable(operand(0), type) && castable(type, operand(0));
            case BUILD -> type instanceof Type.Vector && count == type.length() && allAre(type.element(), 0);
            case EXTRACT ->
                count == 2
                        && operand(0) instanceof Type.Vector vector
                        && vector.element().equals(type)
                        && operand(1) instanceof Type.Int;
            case INSERT ->
                count == 3
                        && type instanceof Type.Vector
                        && operand(0).equals(type)
                        && operand(1).equals(type.element())
                        && operand(2) instanceof Type.Int;
            case OFFSET -> count == 2 && hasAddress() && operand(0).equals(type) && allAre(Type.I64, 1);
            case ALLOCATE -> count == 0 && pointsTo(AddressSpace.PRIVATE);
            case SURFACE -> count == 0 && pointsTo(AddressSpace.GLOBAL);
            case LOAD -> count == 1 && hasAddress() && !isVoid;
            case STORE -> count >= 2 && hasAddress() && isVoid && allAre(operand(1), 2);
            case ATOMIC ->
                count == (instruction.detail() == Atomic.COMPARE_EXCHANGE ? 3 : 2)
                        && hasAddress()
                        && type instanceof Type.Int
                        && allAre(type, 1);
            case SUB_GROUP_LANE, SUB_GROUP_ID -> count == 0 && type.equals(Type.I32);
            case SHUFFLE -> count == 2 && isNumber() && operand(0).equals(type) && allAre(Type.I32, 1);
            case REDUCE, SCAN, ACCUMULATE -> isNumber() && alike(1);
            case ACCUMULATED -> count == 0 && isNumber();
            case SUB_GROUP_BARRIER, PAUSE -> count == 0 && isVoid;
            case CALC_TIMESTAMP, STORE_PROFILING ->
                isVoid
                        && (count == 2 || count == 5)
                        && operand(0).equals(Type.I32)
                        && operand(1).equals(Type.I32)
                        && allAre(Type.I64, 2);
            case SAVE -> count == 1 && isVoid;
            case RESTORE -> count == 0 && !isVoid;
            case BARRIER -> count <= 1 && isVoid && allAre(Type.I32, 0);
            case UNDEFINED -> count == 0 && (type instanceof Type.Int || type instanceof Type.Real);
            case CHECK -> count >= 1 && isVoid && operand(0).equals(Type.I1);
            case FENCE, YIELD, JUMP -> count == 0 && isVoid;
            case WORK_ITEM, REGION_ADDRESS -> count == 0 && type.equals(Type.I64);
            case IMAGE_INFO -> count == 1 && hasAddress() && type.equals(Type.I32);
            case READ_IMAGE ->
                count == 5
                        && hasAddress()
                        && operand(1).equals(Type.I32)
                        && (allAre(Type.I32, 2) || allAre(Type.F32, 2))
                        && type.equals(Type.COLOUR);
            case WRITE_IMAGE -> count == 8 && hasAddress() && allAre(Type.I32, 1) && isVoid;
            case CALL -> true;
            case PHI -> !isVoid && allAre(type, 0);
            case BRANCH -> count == 1 && isVoid && allAre(Type.I1, 0);
            case RETURN -> count == (returned instanceof Type.Nothing ? 0 : 1) && isVoid && allAre(returned, 0);
        };
    }

    private boolean detailFits() {
        Detail detail = instruction.detail();
        return switch (instruction.op()) {
            case MATH, CALL -> detail instanceof Detail.Name;
            case COMPARE -> detail instanceof Comparison comparison && comparison.isReal() == isReal(operand(0));
            case ALLOCATE ->
                detail instanceof Detail.Allocation memory && memory.size() >= 0 && isAlignment(memory.alignment());
            case SURFACE, REGION_ADDRESS, SAVE, RESTORE, YIELD, CHECK ->
                detail instanceof Detail.Index index && index.index() >= 0;
            case LOAD, STORE -> detail instanceof Detail.Access access && isAlignment(access.alignment());
            case ATOMIC -> detail instanceof Atomic;
            case REDUCE, SCAN, ACCUMULATE -> detail instanceof Combiner combiner && combiner.isReal() == isReal(type);
            case PAUSE -> detail instanceof Pause;
            case WORK_ITEM -> detail instanceof WorkItem item && item.dimension() >= 0 && item.dimension() < 3;
            case IMAGE_INFO -> detail instanceof ImageField;
            case READ_IMAGE, WRITE_IMAGE -> detail instanceof ImageKind;
            default -> detail instanceof Detail.None;
        };
    }

    private Type operand(int index) {
        return instruction.operand(index).type();
    }

    private boolean alike(int expected) {
        return count == expected && allAre(type, 0);
    }

    private boolean allAre(Type expected, int first) {
        List<Value> operands = instruction.operands();
        for (int i = first; i < count; i++) {
            if (!operands.get(i).type().equals(expected)) {
                return false;
            }
        }
        return true;
    }

    private boolean converts() {
        return count == 1 && operand(0).withElement(type.element()).equals(type);
    }

    private int growth() {
        return type.bits() - operand(0).bits();
    }

    private boolean isNumber() {
        return (type instanceof Type.Int || type instanceof Type.Real) && (type.isAddressable() || type.bits() == 1);
    }

    private boolean hasAddress() {
        return operand(0) instanceof Type.Pointer;
    }

    private boolean pointsTo(AddressSpace space) {
        return type instanceof Type.Pointer pointer && pointer.space() == space;
    }

    private static boolean castable(Type one, Type other) {
        return !(one instanceof Type.Pointer) || other instanceof Type.Pointer || other instanceof Type.Int;
    }

    private static boolean isAlignment(int bytes) {
        return bytes > 0 && Integer.bitCount(bytes) == 1;
    }

    private static boolean isInt(Type type) {
        return type.element() instanceof Type.Int;
    }

    private static boolean isReal(Type type) {
        return type.element() instanceof Type.Real;
    }
}
