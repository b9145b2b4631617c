package org.cruller.backend.passes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.math.BigInteger;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class EvaluatorTest {
    private static final List<Op> BINARY = List.copyOf(EnumSet.range(Op.ADD, Op.USUB_SAT));

    @Property(tries = 3000, seed = "1")
    void shouldAgreeWithExactArithmetic(@ForAll int choice, @ForAll long left, @ForAll long right) {
        Random random = new Random(choice ^ left ^ (right * 31));
        Type type = new Type.Int(List.of(1, 8, 16, 32, 64).get(random.nextInt(5)));
        Constant a = new Constant(type, left);
        Constant b = new Constant(type, right);
        for (Op op : BINARY) {
            assertEquals(new Constant(type, exact(op, a, b).longValue()), evaluate(op, type, a, b), op + " " + a + b);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "ABS, -32768, -32768",
        "ABS, -5, 5",
        "CLZ, 0, 16",
        "CLZ, 1, 15",
        "CLZ, -1, 0",
        "CTZ, 0, 16",
        "CTZ, 8, 3",
        "POPCOUNT, -1, 16",
        "BYTE_SWAP, 0x1234, 0x3412",
        "BIT_REVERSE, 2, 0x4000"
    })
    void shouldWorkAtTheWidthOfTheType(Op op, int operand, int result) {
        assertEquals(new Constant(Type.I16, result), evaluate(op, Type.I16, new Constant(Type.I16, operand)));
    }

    @ParameterizedTest
    @CsvSource({"FUNNEL_LEFT, 4, 0x2f", "FUNNEL_LEFT, 8, 0x12", "FUNNEL_RIGHT, 1, 0x78", "FUNNEL_RIGHT, 0, 0xf0"})
    void shouldShiftAJoinedPair(Op op, int count, int result) {
        assertEquals(i8(result), evaluate(op, Type.I8, i8(0x12), i8(0xf0), i8(count)));
    }

    @ParameterizedTest
    @CsvSource({
        "FADD, 16777216, 1, 16777216", "FDIV, 1, -0.0, -Infinity", "FREM, -7, 4, -3", "COPY_SIGN, 2, -0.0, -2",
        "FMIN, 1, -2, -2", "FMAX, 1, -2, 1", "FMUL, 1e-30, 1e-30, 0", "FSUB, 0, 0, 0"
    })
    void shouldRoundToTheType(Op op, float left, float right, float result) {
        assertEquals(f32(result), evaluate(op, Type.F32, f32(left), f32(right)));
    }

    @ParameterizedTest
    @EnumSource(value = Comparison.class, mode = EnumSource.Mode.MATCH_ALL, names = "F.*")
    void shouldFindNanUnordered(Comparison comparison) {
        assertEquals(
                comparison.name().startsWith("FU") ? Constant.TRUE : Constant.FALSE,
                Evaluator.evaluate(Op.COMPARE, Type.I1, comparison, List.of(f32(Float.NaN), f32(1))));
    }

    @Test
    void shouldRoundALongToAFloatOnce() {
        long justAboveHalfway = (1L << 60) + (1L << 36) + 1;
        assertEquals(f32(Math.nextUp(0x1p60f)), evaluate(Op.SIGNED_TO_REAL, Type.F32, Constant.i64(justAboveHalfway)));
    }

    @Test
    void shouldLeaveWhatOnlyTheGeneratedCodeDecides() {
        Type odd = new Type.Int(5);
        Type wide = new Type.Int(128);
        assertNull(evaluate(Op.REAL_TO_SIGNED, Type.I32, f32(0x1p31f)));
        assertNull(evaluate(Op.FDIV, Type.F32, f32(0), f32(0)));
        assertNull(evaluate(Op.RSQRT_ESTIMATE, Type.F32, f32(2)));
        assertNull(evaluate(Op.SHL, odd, new Constant(odd, 1), new Constant(odd, 7)));
        assertNull(evaluate(Op.MUL, wide, new Constant(wide, Long.MAX_VALUE), new Constant(wide, 4)));
    }

    private static BigInteger exact(Op op, Constant a, Constant b) {
        int width = a.type().bits();
        BigInteger range = BigInteger.ONE.shiftLeft(width);
        BigInteger min = range.shiftRight(1).negate();
        BigInteger x = BigInteger.valueOf(a.bits());
        BigInteger y = BigInteger.valueOf(b.bits());
        BigInteger ux = x.mod(range);
        BigInteger uy = y.mod(range);
        int count = uy.mod(BigInteger.valueOf(width)).intValue();
        boolean byZero = y.signum() == 0;
        return switch (op) {
            case ADD -> x.add(y);
            case SUB -> x.subtract(y);
            case MUL -> x.multiply(y);
            case SDIV -> byZero ? x : x.divide(y);
            case UDIV -> byZero ? x : ux.divide(uy);
            case SREM -> byZero ? y : x.remainder(y);
            case UREM -> byZero ? y : ux.remainder(uy);
            case AND -> x.and(y);
            case OR -> x.or(y);
            case XOR -> x.xor(y);
            case SHL -> x.shiftLeft(count);
            case LSHR -> ux.shiftRight(count);
            case ASHR -> x.shiftRight(count);
            case SMIN -> x.min(y);
            case SMAX -> x.max(y);
            case UMIN -> ux.min(uy);
            case UMAX -> ux.max(uy);
            case SADD_SAT -> x.add(y).max(min).min(min.not());
            case SSUB_SAT -> x.subtract(y).max(min).min(min.not());
            case UADD_SAT -> ux.add(uy).min(range.subtract(BigInteger.ONE));
            case USUB_SAT -> ux.subtract(uy).max(BigInteger.ZERO);
            default -> throw new AssertionError(op);
        };
    }

    private static Constant evaluate(Op op, Type type, Constant... operands) {
        return Evaluator.evaluate(op, type, Detail.NONE, List.of(operands));
    }

    private static Constant i8(int value) {
        return new Constant(Type.I8, value);
    }

    private static Constant f32(float value) {
        return Constant.real(Type.F32, value);
    }
}
