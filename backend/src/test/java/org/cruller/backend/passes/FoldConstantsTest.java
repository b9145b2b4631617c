package org.cruller.backend.passes;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FoldConstantsTest {
    private static final List<Op> BINARY = List.copyOf(EnumSet.range(Op.ADD, Op.USUB_SAT));
    private static final List<Comparison> RELATIONS = List.copyOf(EnumSet.range(Comparison.EQ, Comparison.UGE));
    private static final List<Type> TYPES = List.of(Type.I1, Type.I8, Type.I32, Type.I64);
    private static final long[] TELLING = {0, 1, -1, 2, 8, 30, 32, 33, 128, 1L << 31, 1L << 32, 3L << 32, 1L << 63};

    private final Sketch k = new Sketch();

    @ParameterizedTest
    @CsvSource({"MUL, 8, shl, 3", "UDIV, 16, lshr, 4", "UREM, 16, and, 15", "SUB, 3, add, -3"})
    void shouldUseCheaperOperations(Op op, int operand, String cheaper, int result) {
        k.finish(k.code.apply(op, k.x, Constant.i32(operand)));
        k.improve(FoldConstants::run);
        assertEquals("%0 = i32 " + cheaper + " %p1, i32 " + result + "; store(align 4) %p0, %0; return", k.body());
    }

    @Test
    void shouldDropNeutralOperations() {
        Value value = k.code.apply(Op.ADD, Constant.i32(0), k.code.apply(Op.MUL, Constant.i32(1), k.x));
        value = k.code.select(Constant.TRUE, k.code.apply(Op.AND, value, Constant.i32(-1)), Constant.i32(7));
        k.finish(k.code.resize(k.code.resize(value, Type.I64, true), Type.I32, false));
        k.improve(Simplify::run);
        assertEquals("store(align 4) %p0, %p1; return", k.body());
    }

    @Test
    void shouldTurnAComparisonRoundToPutItsConstantLast() {
        k.finish(k.code.compare(Comparison.SLT, Constant.i32(3), k.x));
        k.improve(FoldConstants::run);
        assertEquals("%0 = i1 compare(sgt) %p1, i32 3; store(align 4) %p0, %0; return", k.body());
    }

    @Test
    void shouldKeepRealArithmeticThatMindsSignsAndNans() {
        Value real = k.load(Type.F32, k.buffer);
        Value zero = Constant.zero(Type.F32);
        k.store(k.buffer, k.code.compare(Comparison.FOEQ, real, real));
        k.finish(k.code.apply(Op.FMUL, k.code.apply(Op.FADD, real, zero), zero));
        k.leaveAlone(FoldConstants::run);
    }

    @Test
    void shouldNarrowAnIndexThatLlvmWidened() {
        Value high = k.code.apply(Op.MUL, k.wide, Constant.i64(3L << 32));
        k.finish(k.code.apply(Op.ASHR, k.code.apply(Op.ADD, high, Constant.i64(-1L << 32)), Constant.i64(30)));
        k.improve(NarrowIndices::run);
        Simplify.run(k.function);
        assertEquals(
                "%0 = i32 truncate %p2; %1 = i32 mul %0, i32 3; %2 = i32 add %1, i32 -1; %3 = i64 sign_extend %2; "
                        + "%4 = i64 shl %3, i64 2; store(align 4) %p0, %4; return",
                k.body());
    }

    @Property(tries = 1500, seed = "2")
    void shouldNeverChangeAResult(@ForAll long seed, @ForAll int x, @ForAll long wide) {
        Random random = new Random(seed ^ x ^ wide);
        Sketch sketch = new Sketch();
        List<Value> values = new ArrayList<>(List.of(sketch.x, sketch.wide));
        for (int i = 0; i < 40; i++) {
            values.add(randomStep(random, sketch.code, values));
            sketch.store(sketch.buffer, values.getLast());
        }
        sketch.finish(sketch.x);
        String original = sketch.text();
        List<Constant> expected = sketch.run(x, wide);
        NarrowIndices.run(sketch.function);
        Simplify.run(sketch.function);
        sketch.leaveAlone(Simplify::run);
        assertEquals(expected, sketch.run(x, wide), original);
    }

    private static Value randomStep(Random random, Builder code, List<Value> values) {
        Type type = TYPES.get(random.nextInt(TYPES.size()));
        Value left = randomOperand(random, code, values, type);
        Value right = randomOperand(random, code, values, type);
        return switch (random.nextInt(8)) {
            case 0 -> code.compare(RELATIONS.get(random.nextInt(RELATIONS.size())), left, right);
            case 1 -> code.select(randomOperand(random, code, values, Type.I1), left, right);
            default -> code.apply(BINARY.get(random.nextInt(BINARY.size())), left, right);
        };
    }

    private static Value randomOperand(Random random, Builder code, List<Value> values, Type type) {
        if (random.nextInt(3) == 0) {
            return new Constant(type, TELLING[random.nextInt(TELLING.length)]);
        }
        Value value = values.get(random.nextInt(values.size()));
        if (random.nextInt(4) == 0) {
            value = code.resize(value, TYPES.get(random.nextInt(TYPES.size())), random.nextBoolean());
        }
        return code.resize(value, type, random.nextBoolean());
    }
}
